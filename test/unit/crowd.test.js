import { jest } from '@jest/globals';
import {
  AnimationClip, AnimationPlayer, Group, Mesh, MeshPose, OrthographicCamera, Primitive, Scene, Shadow, SpotLight,
  Transform, UnlitMaterial,
} from 'diptych';
import { Playhead } from '../../src/animation/playhead';
import { WRITE_LOCAL } from '../../src/scene/transform';
import { instancesDrawn, useRecorder } from '../support/core.js';

const start = useRecorder();
const camera = new OrthographicCamera({ height: 2000, position: [0, 0, 50] });
const wave = { target: 'tip', property: 'position', times: [0, 10], values: [0, 0, 0, 0, 1, 0] };
const clip = new AnimationClip({ tracks: [wave] });
/** Three rows of four floats for each of two joints. */
const POSE_BYTES = 2 * 48;

/** Figures of two joints and a morph target, two units apart, each at its own time. */
function crowd(count) {
  const scene = new Scene();
  const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  const skin = { joints: [0, 0, 1].flatMap((joint) => [joint, 0, 0, 0]), weights: Array(12).fill(1) };
  const mesh = new Mesh({ positions, ...skin, morphTargets: [{ positions }], material: new UnlitMaterial() });
  const players = Array.from({ length: count }, (_, i) => {
    const root = scene.add(new Group({ position: [2 * i, 0, 0] }));
    const body = root.add(new Primitive(mesh));
    body.pose = new MeshPose(body, { skin: { joints: [root, root.add(new Group({ name: 'tip' }))] } });
    const player = new AnimationPlayer(root);
    player.play(clip, { time: i / 100 });
    return player;
  });
  return { scene, players, advance: () => players.forEach((player) => player.update(0.1)) };
}

afterEach(() => jest.restoreAllMocks());

test('500 posed copies take three draws, and upload the poses that have changed', async () => {
  const { gpu, frame } = await start();
  const { scene, players, advance } = crowd(500);
  frame(scene, camera);
  advance();
  expect(frame(scene, camera)).toMatchObject({ drawCalls: 3, uploadedBytes: 500 * POSE_BYTES });
  expect([instancesDrawn(gpu), gpu.uploads.length, gpu.created]).toEqual([500, 3, []]);
  for (const at of [100, 499]) players[at].update(0.1);
  expect(frame(scene, camera).uploadedBytes).toBe(2 * POSE_BYTES);
});

test('copies that are paused are not sampled, placed or sent again, and still hold their nodes', async () => {
  const { frame } = await start();
  const { scene, players, advance } = crowd(20);
  for (const player of players) player.paused = true;
  frame(scene, camera);
  const work = [jest.spyOn(Playhead.prototype, 'locate'), jest.spyOn(Transform.prototype, WRITE_LOCAL)];
  advance();
  expect(frame(scene, camera).uploadedBytes).toBe(0);
  // The one matrix is the camera's.
  expect(work.map(({ mock }) => mock.calls.length)).toEqual([0, 1]);

  const { transform } = players[0].root.find('tip');
  transform.setPosition(5, 5, 5);
  advance();
  expect(transform.position).toEqual([0, 0, 0]);
});

test("copies out of view take nothing on the device, and out of a lamp's reach leave its map alone", async () => {
  const { gpu, frame } = await start();
  const { scene, players } = crowd(20);
  scene.add(new SpotLight({ position: [0, 0, 3], range: 5, shadow: new Shadow() }));
  const passesAfter = (player) => {
    player.update(0.1);
    frame(scene, camera);
    return gpu.passes.filter(({ label }) => label === 'Shadow').length;
  };
  expect([0, 19, 0].map((at) => passesAfter(players[at]))).toEqual([1, 0, 1]);
  players[19].root.transform.setPosition(9999, 0, 0);
  frame(scene, camera);
  expect([passesAfter(players[19]), gpu.uploads]).toEqual([0, []]);
});

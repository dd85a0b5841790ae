import {
  AnimationClip, AnimationPlayer, DirectionalLight, Fog, Group, Mesh, MeshPose, PerspectiveCamera, Primitive, Scene, Ui,
  cube, defineEffect, defineMaterial,
} from 'diptych';
import { useRecorder } from '../support/core.js';

const start = useRecorder();
const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const clip = () => new AnimationClip({ tracks: [{ target: '', property: 'scale', times: [0], values: [1, 2, 3] }] });
const morphed = () => new Mesh({ positions, morphTargets: [{ positions }, { positions }] });
const Dim = defineEffect({ wgsl: 'fn effect() {}', uniforms: { amount: 'float' } });
const Look = defineMaterial({ wgsl: 'fn surface() {}', textures: ['noise'] });

test.each([
  () => (new DirectionalLight().color[0] = 0),
  () => (new DirectionalLight().direction[0] = 1),
  () => (new Fog().color[0] = 0),
  () => (new Scene({ background: '#fff' }).background[0] = 0),
  () => new Group().children.push(new Group()),
  () => (new Group().transform = new Group().transform),
  () => (new Group().transform.position[0] = 1),
  () => (new Group().transform.position.x = 1),
  () => (new Group().transform.rotation[0] = 1),
  () => (new Group().transform.scale[0] = 2),
  () => (new PerspectiveCamera().viewport.width = 2),
  () => (cube().id = 1),
  () => (cube().bounds.max[0] = 2),
  () => (cube().geometry.uvs = undefined),
  () => morphed().geometry.morphTargets.pop(),
  () => (morphed().geometry.morphTargets[0].positions = positions),
  () => clip().tracks.pop(),
  () => (clip().tracks[0].target = 'Arm'),
  () => (clip().duration = 2),
  () => new AnimationPlayer(new Group()).clips.push(clip()),
  () => new AnimationPlayer(new Group()).playing.push({}),
  () => (new AnimationPlayer(new Group()).root = new Group()),
  () => (new AnimationPlayer(new Group()).play(clip()).clip = clip()),
  () => (new Dim().uniforms = { amount: 1 }),
  () => (new Look().uniforms = {}),
  () => delete new Look().textures.noise,
  (renderer) => (renderer.size.width = 2),
  (renderer) => (renderer.stats.drawCalls = 0),
  (renderer) => renderer.attempts.push({}),
  (renderer) => renderer.effects.push(new Dim()),
  (renderer) => new Ui(renderer).measure('', { size: 0 }).lines.push('Hello'),
].map((edit) => [`${edit}`, edit]))('an edit that would have no effect throws: %s', async (_, edit) => {
  const { renderer } = await start();
  expect(() => edit(renderer)).toThrow(/read only property|not extensible|Cannot delete|only a getter/);
});

test("a player keeps neither of its caller's collections", () => {
  const [root, arm] = [new Group(), new Group()];
  const clips = [clip()];
  const targets = new Map([['', arm]]);
  const player = new AnimationPlayer(root, clips, targets);
  clips.pop();
  targets.clear();
  player.play('');
  expect([root.transform.scale, arm.transform.scale]).toEqual([[1, 1, 1], [1, 2, 3]]);
});

test('a morph weight that the next clip leaves out returns to rest', () => {
  const face = new Primitive(morphed());
  face.pose = new MeshPose(face);
  const player = new AnimationPlayer(face);
  for (const values of [[1, 1], [0.5]]) {
    player.play(new AnimationClip({ tracks: [{ target: '', property: 'weights', times: [0], values }] }));
  }
  expect([...face.pose.weights]).toEqual([0.5, 0]);
});

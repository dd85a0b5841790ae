import { jest } from '@jest/globals';
import { AnimationClip, AnimationPlayer, createRenderer, Group, Mesh, MeshPose, Primitive } from 'diptych';
import { OrthographicCamera, Scene, UnlitMaterial } from 'diptych';
import fc from 'fast-check';
import { fakeCanvas, RecordingBackend } from '../support/recording-backend';

const near = (values) => values.map((value) => expect.closeTo(value, 5));
const code = (code) => expect.objectContaining({ code });
const aboutZ = (degrees) => [0, 0, Math.sin((degrees * Math.PI) / 360), Math.cos((degrees * Math.PI) / 360)];

function clipOf(name, property, times, values, interpolation) {
  return new AnimationClip({ name, tracks: [{ target: 'arm', property, times, values, interpolation }] });
}

/** The arm rests at x = 100. "slide" takes it from 0 to 10 in two seconds, and "far" holds it at 50. */
function rig() {
  const root = new Group();
  const arm = root.add(new Group({ name: 'arm', position: [100, 0, 0] }));
  const clips = [clipOf('slide', 'position', [0, 2], [0, 0, 0, 10, 0, 0]), clipOf('far', 'position', [0], [50, 0, 0])];
  const player = new AnimationPlayer(root, clips);
  const xAfter = (seconds) => {
    player.update(seconds);
    return arm.transform.position[0];
  };
  return { arm, player, xAfter };
}

describe('tracks', () => {
  const sample = (clip, time) => {
    const { arm, player } = rig();
    player.play(clip, { time, loop: false });
    return arm.transform[clip.tracks[0].property];
  };

  test('rotations turn at an even rate along the shorter arc', () => {
    const negated = aboutZ(120).map((value) => -value);
    expect(sample(clipOf('', 'rotation', [0, 4], [...aboutZ(0), ...negated]), 1)).toEqual(near(aboutZ(30)));
  });

  test('a cubic rotation is of unit length', () => {
    const still = [0, 0, 0, 0];
    const values = [still, aboutZ(0), still, still, aboutZ(90), still].flat();
    expect(sample(clipOf('', 'rotation', [0, 1], values, 'cubic'), 0.5)).toEqual(near(aboutZ(45)));
  });

  test('a step changes exactly at its key, and the first key holds before it', () => {
    const clip = clipOf('', 'scale', [0.05, 0.1, 1], [1, 1, 1, 2, 2, 2, 3, 3, 3], 'step');
    expect([0, 0.099, 0.1, 1].map((time) => sample(clip, time)[0])).toEqual([1, 1, 2, 3]);
  });

  test('two keys at one time make a jump', () => {
    const clip = clipOf(
      '',
      'scale',
      [0, 1, 1, 2],
      [0, 2, 10, 12].flatMap((x) => [x, 1, 1]),
    );
    expect([0.5, 1, 1.5].map((time) => sample(clip, time)[0])).toEqual([1, 10, 11]);
  });

  test.each([
    [[], []],
    [
      [0, 1],
      [1, 1, 1],
    ],
    [[0], [NaN, 1, 1]],
  ])('times %j with values %j are refused', (times, values) => {
    expect(() => clipOf('wave', 'scale', times, values)).toThrow(code('invalid-animation'));
  });
});

describe('the player', () => {
  test('loops by default, at any speed and in either direction', () => {
    const { player, xAfter } = rig();
    const playback = player.play('slide', { speed: 2 });
    expect([xAfter(0.25), xAfter(1)]).toEqual([2.5, 2.5]);
    playback.speed = -1;
    expect(xAfter(1)).toBe(7.5);
  });

  test('holds the last pose of a clip that does not loop, and says so once', () => {
    const { player, xAfter } = rig();
    const onFinish = jest.fn();
    const playback = player.play('slide', { loop: false, onFinish });
    expect([xAfter(5), xAfter(5), playback.finished]).toEqual([10, 10, true]);
    expect(onFinish).toHaveBeenCalledTimes(1);
  });

  test('lets onFinish start the next clip', () => {
    const { player, xAfter } = rig();
    player.play('slide', { loop: false, onFinish: () => player.play('far') });
    expect(xAfter(3)).toBe(50);
    expect(player.playing.map(({ clip }) => clip.name)).toEqual(['far']);
  });

  test('seeks while paused', () => {
    const { player, xAfter } = rig();
    player.play('slide');
    player.paused = true;
    player.seek(1.5);
    expect(xAfter(1)).toBe(7.5);
  });

  test('cross-fades with both clips running, and then drops the old one', () => {
    const { player, xAfter } = rig();
    player.play('slide');
    player.play('far', { fade: 4 });
    expect(xAfter(1)).toBeCloseTo(0.75 * 5 + 0.25 * 50);
    expect([xAfter(3), player.playing.length]).toEqual([50, 1]);
  });

  test('shows no jump and none of the rest pose when a fade is interrupted', () => {
    const { player, xAfter } = rig();
    player.play('slide', { speed: 0 });
    player.play('far', { fade: 2 });
    expect(xAfter(1)).toBeCloseTo(25);
    player.play('slide', { speed: 0, fade: 2 });
    expect([xAfter(0), xAfter(1), xAfter(1)]).toEqual(near([25, 12.5, 0]));
  });

  test('fills spare weight with the rest pose, and takes the mean of more', () => {
    const { player, xAfter } = rig();
    const far = player.add('far', { weight: 0.5 });
    expect(xAfter(0)).toBe(75);
    far.weight = 3;
    player.add('slide');
    expect(xAfter(0)).toBe(37.5);
  });

  test('returns a node to rest on stop, and then leaves it to the app', () => {
    const { arm, player, xAfter } = rig();
    player.play('far');
    player.stop({ fade: 2 });
    expect([xAfter(1), xAfter(1)]).toEqual([75, 100]);
    arm.transform.setPosition(7, 0, 0);
    expect(xAfter(1)).toBe(7);
  });

  test('refuses an unknown clip, a clip for other nodes and a bad option, and plays on', () => {
    const { player, xAfter } = rig();
    player.play('far');
    expect(() => player.play('run')).toThrow(/no clip called "run".*"slide","far"/);
    expect(() => new AnimationPlayer(new Group()).play(player.clips[0])).toThrow(code('invalid-animation'));
    expect(() => player.play('slide', { fade: NaN })).toThrow(code('invalid-value'));
    expect(xAfter(1)).toBe(50);
  });
});

describe('poses', () => {
  const triangle = (more) =>
    new Mesh({
      positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
      joints: Array(12).fill(0),
      weights: Array(12).fill(1),
      morphTargets: [{ positions: [0, 0, 0, 1, 0, 0, 0, 0, 0] }],
      material: new UnlitMaterial(),
      ...more,
    });

  function figure(parent, mesh = triangle()) {
    const joint = parent.add(new Group());
    const primitive = parent.add(new Primitive(mesh));
    primitive.pose = new MeshPose(primitive, { skin: { joints: [joint] } });
    return { joint, primitive };
  }

  async function stage() {
    const backend = new RecordingBackend();
    const renderer = await createRenderer({ target: fakeCanvas(), backends: [backend], pixelRatio: 1 });
    const scene = new Scene();
    const camera = new OrthographicCamera({ position: [0, 0, 5] });
    const draw = () => {
      backend.reset();
      renderer.render(scene, camera);
    };
    return { backend, renderer, scene, draw };
  }

  test('bounds follow joints and weights at once, whatever the transform of the primitive', () => {
    const { joint, primitive } = figure(new Group({ position: [0, 0, 3] }));
    primitive.transform.setPosition(9, 9, 9).setScale(2, 4, -1);
    joint.transform.setRotation(...aboutZ(90)).setPosition(10, 0, 0);
    primitive.pose.weights[0] = 2;
    expect(primitive.worldBounds).toEqual({ min: near([9, 0, 3]), max: near([10, 3, 3]) });
  });

  test('bounds hold every posed vertex', () => {
    const numbers = (length, min = -9) =>
      fc.array(fc.integer({ min, max: 9 }), { minLength: length, maxLength: length });
    const holds = (positions, offsets, weights, [morph, ...places]) => {
      const joints = [0, 3].map(
        (i) => new Group({ position: places.slice(i, i + 3), rotation: [...places.slice(i + 2, i + 5), 1] }),
      );
      joints[0].add(joints[1]).transform.setScale(places[0], 1, places[1]);
      const morphTargets = [{ positions: offsets }];
      const mesh = triangle({ positions, weights, morphTargets, joints: weights.map((_, i) => (i % 5) % 2) });
      const pose = new MeshPose(new Primitive(mesh), { skin: { joints }, weights: [morph] });
      const { min, max } = pose.bounds;
      return pose.deform().every((value, i) => value >= min[i % 3] - 1e-3 && value <= max[i % 3] + 1e-3);
    };
    fc.assert(fc.property(numbers(9), numbers(9), numbers(12, 0), numbers(9), holds), { seed: 1 });
  });

  test('a skin with too few joints, or a mesh with none, is refused', () => {
    expect(() => figure(new Group(), triangle({ joints: Array(12).fill(1) }))).toThrow(
      /uses joint 1, but the skin has 1/,
    );
    expect(() => figure(new Group(), triangle({ joints: undefined }))).toThrow(code('invalid-skin'));
  });

  test('a figure is culled by its pose', async () => {
    const { renderer, scene, draw } = await stage();
    const { joint } = figure(scene);
    const drawsAt = (x) => {
      joint.transform.setPosition(x, 0, 0);
      draw();
      return renderer.stats.drawCalls;
    };
    const shown = drawsAt(0);
    expect([drawsAt(50), drawsAt(0)]).toEqual([shown - 1, shown]);
    renderer.dispose();
  });

  test('a still pose uploads nothing, a moving one only its joints, and copies share their morph targets', async () => {
    const { backend, renderer, scene, draw } = await stage();
    const mesh = triangle();
    const [{ joint }] = [figure(scene, mesh), figure(scene, mesh)];
    draw();
    expect(backend.created.filter(({ label }) => /morph targets/.test(label))).toHaveLength(1);
    draw();
    expect(backend.uploads).toEqual([]);
    joint.transform.setScale(2);
    draw();
    expect(backend.uploads).toEqual([{ kind: 'texture', label: 'joints', bytes: 48 }]);
    expect(backend.created).toEqual([]);
    renderer.dispose();
  });

  test('a pose is freed once it is no longer drawn, or with its mesh', async () => {
    const { backend, renderer, scene, draw } = await stage();
    const mesh = triangle();
    const [gone, kept] = [figure(scene, mesh), figure(scene, mesh)];
    const count = (pattern) => [...backend.resources].filter(({ label }) => pattern.test(label)).length;
    draw();
    scene.remove(gone.primitive);
    for (let frame = 0; frame < 64; frame++) draw();
    expect(count(/joints/)).toBe(1);
    scene.remove(kept.primitive);
    mesh.dispose();
    expect(count(/joints|pose|morph/i)).toBe(0);
    renderer.dispose();
  });

  test('a mesh that loses its joints and targets draws as it is', async () => {
    const { backend, renderer, scene, draw } = await stage();
    const { joint, primitive } = figure(scene);
    joint.transform.setPosition(0.5, 0, 0);
    draw();
    primitive.mesh.update({ joints: undefined, weights: undefined, morphTargets: undefined });
    draw();
    expect(primitive.worldBounds.max).toEqual([1, 1, 0]);
    expect(backend.faults).toEqual([]);
    renderer.dispose();
  });
});

import { AnimationClip, AnimationPlayer, DirectionalLight, Group, Mesh, MeshPose, Primitive } from 'diptych';
import { AmbientLight, Shadow, StandardMaterial, type MeshOptions } from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { BLACK, GREEN, RED, WHITE, checkHalvesMatch, light, probe, reflected } from '../expected';
import { GltfFile, SQUARE } from '../gltf-file';
import { at, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene, Probe } from '../scene';

const forCorners = (...values: number[]): number[] => [...values, ...values, ...values, ...values];

function square(size: number, more: Partial<MeshOptions>): Mesh {
  return new Mesh({ positions: SQUARE.positions.map((x) => size * x), indices: SQUARE.indices, ...more });
}

/** A marker four pixels wide is centred on `x`, to within a pixel. */
function markerAt(x: number, y: number, why: string, is = WHITE): Probe[] {
  return [probe(x - 3, y, BLACK, why), probe(x - 2, y, is, why), probe(x + 1, y, is, why), probe(x + 2, y, BLACK, why)];
}

const IGNORED_TRANSFORMS = [
  { scale: [0, 0, 0] },
  { scale: [1, 0, 1] },
  { scale: [-1, 1, 1] },
  { scale: [1e-20, 1e-20, 1e-20] },
  { scale: [1e20, 1e20, 1e20], position: [1e9, 0, 0] },
  { scale: [1e-9, 1, 1e9], rotation: [0.1, 0.2, 0.3, 0.4] },
];

const JOINTS = [...Array(256).keys()];

export const scenes: ConformanceScene[] = [
  {
    name: 'animation/256-joints',
    // Every square is modelled far out of view, and its own joint carries it to a cell. Its colour tells its number.
    build: still((scene) => {
      const mesh = new Mesh({
        positions: JOINTS.flatMap(() => SQUARE.positions.map((x, i) => 4 * x + (i % 3 ? 0 : 1000))),
        indices: JOINTS.flatMap((joint) => SQUARE.indices.map((index) => 4 * joint + index)),
        colors: JOINTS.flatMap((joint) => forCorners((joint % 16) / 15, (joint >> 4) / 15, 1)),
        joints: JOINTS.flatMap((joint) => forCorners(0, 0, joint, 0)),
        weights: JOINTS.flatMap(() => forCorners(0, 0, 1, 0)),
        material: unlit('#ffffff'),
      });
      const rows = JOINTS.slice(0, 16).map((row) => scene.add(new Group({ position: at(2, 2 + 4 * row) })));
      const joints: Group[] = [];
      for (const joint of JOINTS) {
        joints.push(joint % 16 ? joints[joint - 1].add(new Group({ position: [4, 0, 0] })) : rows[joint >> 4]);
      }
      const inverseBindMatrices = JOINTS.flatMap(() => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1000, 0, 0, 1]);
      // A skinned primitive's own transform has no effect.
      const figure = scene.add(new Primitive(mesh, { position: [500, 70, 0], scale: [2, 3, 1] }));
      figure.pose = new MeshPose(figure, { skin: { joints, inverseBindMatrices } });
    }),
    probes: JOINTS.map((joint) => {
      const column = joint % 16, row = joint >> 4;
      return probe(2 + 4 * column, 2 + 4 * row, light(column / 15, row / 15, 1), `joint ${joint}`);
    }),
  },
  {
    name: 'animation/skin-weights-and-morph-targets',
    build: still((scene) => {
      const material = unlit('#ffffff', { lineWidth: 4 });
      const place = (y: number, more: Partial<MeshOptions>, morphWeights?: number[]): void => {
        const primitive = scene.add(new Primitive(square(4, { material, ...more }), { position: at(0, y) }));
        const joints = [8, 56].map((x) => scene.add(new Group({ position: at(x, y) })));
        primitive.pose = new MeshPose(primitive, { skin: more.joints && { joints }, weights: morphWeights });
      };
      const joints = forCorners(0, 1, 999, 0);
      const shift = (x: number): { positions: number[] } => ({ positions: forCorners(x, 0, 0) });
      place(6, { joints, weights: forCorners(0.75, 0.25, 0, 0) });
      place(16, { joints, weights: forCorners(0.2, 0.6, 0, 0) });
      place(26, { joints, weights: forCorners(0, 0, 0, 0) });
      place(36, { morphTargets: [shift(100), shift(7), shift(8)] }, [0.5, 0, -1]);
      place(46, { joints, weights: forCorners(1, 0, 0, 0), morphTargets: [shift(40)] }, [0.5]);
      const line = { positions: [-4, 0, 0, 4, 0, 0], joints: Array(8).fill(0), weights: Array(8).fill(1) };
      const bone = scene.add(new Group({ position: at(8, 52), rotation: [0, 0, 1, 1] }));
      const upright = scene.add(new Primitive(new Mesh({ ...line, topology: 'lines', material })));
      upright.pose = new MeshPose(upright, { skin: { joints: [bone] } });
      // More offsets than one row of their texture holds.
      const many = [...Array(600).keys()];
      place(
        56,
        { morphTargets: many.map(shift) },
        many.map((target) => (target === 550 ? 0.1 : 0)),
      );
    }),
    probes: [
      ...markerAt(20, 6, '0.75 × 8 + 0.25 × 56'),
      ...markerAt(44, 16, 'weights that sum to 0.8 are scaled to 0.25 and 0.75'),
      ...markerAt(8, 26, 'no weight at all follows the first joint'),
      ...markerAt(42, 36, '0.5 × 100 − 8'),
      ...markerAt(28, 46, 'morphed by 20, then skinned by 8'),
      ...markerAt(8, 52, 'a line keeps its width as a joint turns it'),
      ...markerAt(55, 56, 'target 550 of 600'),
    ],
  },
  {
    name: 'animation/poses-turn-normals',
    build: still((scene) => {
      scene.add(new DirectionalLight({ direction: [0, 0, -1], intensity: 3 }));
      const material = new StandardMaterial();
      const normals = forCorners(Math.SQRT1_2, 0, Math.SQRT1_2);
      const turn = [0, Math.sin(Math.PI / 24), 0, Math.cos(Math.PI / 24)];
      const placements = [{ rotation: turn }, { scale: [0.5, 1, 1] }];
      const skinned = square(16, {
        material,
        normals,
        joints: forCorners(0, 0, 0, 0),
        weights: forCorners(1, 0, 0, 0),
      });
      placements.forEach((placement, i) => {
        scene.add(new Primitive(skinned, { position: at(12 + 20 * i, 16), ...placement }));
        const joint = scene.add(new Group({ position: at(12 + 20 * i, 48), ...placement }));
        const primitive = scene.add(new Primitive(skinned));
        primitive.pose = new MeshPose(primitive, { skin: { joints: [joint] } });
      });

      scene.add(new Primitive(square(16, { material, normals }), { position: at(52, 16) }));
      const morphTargets = [{ normals: forCorners(2, 0, 0) }];
      const morphed = scene.add(new Primitive(square(16, { material, normals: forCorners(0, 0, 1), morphTargets })));
      morphed.transform.setPosition(...at(52, 48));
      morphed.pose = new MeshPose(morphed, { weights: [0.5] });
    }),
    probes: [
      probe(12, 48, light(3 * reflected({ base: 1, normal: [Math.sqrt(3), 0, 1] })), '45°, turned by 15°'),
      probe(32, 48, light(3 * reflected({ base: 1, normal: [2, 0, 1] })), 'squashed to half its width'),
      probe(52, 48, light(3 * reflected({ base: 1, normal: [1, 0, 1] })), 'morphed'),
    ],
    check: (picture) => checkHalvesMatch(picture),
  },
  {
    name: 'animation/a-skin-ignores-its-own-transform',
    size: [96, 48],
    build: still((scene) => {
      const skinning = { joints: forCorners(0, 0, 0, 0), weights: forCorners(1, 0, 0, 0) };
      const mesh = square(8, { material: unlit('#ffffff'), ...skinning });
      IGNORED_TRANSFORMS.forEach((own, i) => {
        // The lower row's figures are mirrored as wholes, and must still show their fronts.
        for (const [y, scale] of [[12, 1], [36, -1]]) {
          const root = scene.add(new Group({ position: at(8 + 16 * i, y), scale: [scale, 1, 1] }));
          const figure = root.add(new Primitive(mesh, own));
          figure.pose = new MeshPose(figure, { skin: { joints: [root.add(new Group())] } });
        }
      });
    }),
    probes: IGNORED_TRANSFORMS.flatMap((own, i) =>
      [12, 36].flatMap((y) => [
        probe(4 + 16 * i, y - 4, WHITE, `the top left of ${JSON.stringify(own)}`),
        probe(11 + 16 * i, y + 3, WHITE, 'its bottom right'),
        probe(12 + 16 * i, y, BLACK, 'beside it'),
      ]),
    ),
  },
  {
    name: 'animation/shadows-follow-poses',
    // The sun is at 45°, so a shadow lies as far to the right of its caster as that floats above the wall.
    build: still((scene) => {
      const shadow = new Shadow({ size: 512, distance: 200, cascades: 1 });
      scene.add(new AmbientLight({ intensity: 0.1 }));
      scene.add(new DirectionalLight({ direction: [1, 0, -1], intensity: 2, shadow }));
      scene.add(tile(new StandardMaterial(), at(32, 32), 64));
      const material = unlit('#ff0000');
      const skinned = square(12, { material, joints: forCorners(0, 0, 0, 0), weights: forCorners(1, 0, 0, 0) });
      const figure = scene.add(new Primitive(skinned, { position: at(900, 0) }));
      figure.pose = new MeshPose(figure, { skin: { joints: [scene.add(new Group({ position: at(12, 16, 30) }))] } });
      const morphTargets = [{ positions: forCorners(0, 0, 40) }];
      const face = scene.add(new Primitive(square(12, { material, morphTargets }), { position: at(12, 48) }));
      face.pose = new MeshPose(face, { weights: [0.5] });
    }),
    probes: [
      probe(12, 16, RED, 'the skinned caster'),
      probe(42, 16, light(0.1), 'its shadow'),
      probe(32, 48, light(0.1), "the morphed caster's shadow"),
      probe(52, 48, light(0.1 + 2 * reflected({ base: 1, toLight: [-1, 0, 1] })), 'where a weight of 1 would cast it'),
    ],
  },
  {
    name: 'animation/interpolation-and-cross-fade',
    build: still((scene) => {
      const slide = (y: number, interpolation: 'step' | 'linear' | 'cubic', ...xs: number[]): AnimationClip => {
        const isSlope = (i: number): boolean => interpolation === 'cubic' && i % 3 !== 1;
        const values = xs.flatMap((x, i) => at(x, isSlope(i) ? 0 : y));
        return new AnimationClip({
          tracks: [{ target: '', property: 'position', times: [1, 5], values, interpolation }],
        });
      };
      const playerAt = (y: number): AnimationPlayer => new AnimationPlayer(scene.add(tile('#ffffff', at(0, y), 4)));
      playerAt(8).play(slide(8, 'step', 8, 40), { time: 4.9 });
      playerAt(20).play(slide(20, 'linear', 8, 40), { time: 2 });
      playerAt(32).play(slide(32, 'cubic', 99, 8, 16, -16, 40, 99), { time: 2 });
      playerAt(44).play(slide(44, 'linear', 8, 40), { time: 9 });
      const fading = playerAt(56);
      fading.play(slide(56, 'step', 8, 8));
      fading.play(slide(56, 'step', 56, 56), { fade: 2 });
      fading.update(1.5);
    }),
    probes: [
      ...markerAt(8, 8, 'step holds its first key'),
      ...markerAt(16, 20, 'linear, a quarter of the way'),
      ...markerAt(25, 32, 'cubic: 8 + 32 × 5/32 + 4 × 16 × 9/64 + 4 × 16 × 3/64'),
      ...markerAt(32, 44, 'looped from 9 s to 4 s'),
      ...markerAt(44, 56, 'three quarters through a cross-fade'),
    ],
  },
  {
    name: 'animation/each-copy-has-its-own-pose',
    build: still(async (scene, renderer) => {
      const file = new GltfFile();
      const attributes = {
        JOINTS_0: file.accessor(new Uint8Array(16), 4),
        WEIGHTS_0: file.accessor(new Uint8Array(forCorners(255, 0, 0, 0)), 4, { normalized: true }),
      };
      const joint = file.add('nodes', { scale: [4, 4, 4] });
      const skin = file.add('skins', { joints: [joint] });
      file.node(file.square({ attributes, material: file.unlit([1, 0, 0, 1]) }), { skin });
      const targets = [{ POSITION: file.accessor(forCorners(10, 0, 0), 3) }];
      const green = file.square({ targets, material: file.unlit([0, 1, 0, 1]) });
      const morphed = file.node(green, { translation: at(8, 8), scale: [4, 4, 4] });
      file.clip('slide', joint, 'translation', [0, 1], [8, 0, 0, 48, 0, 0]);
      file.clip('swell', morphed, 'weights', [0, 1], [0, 1]);

      const model = await loadGltf(file.glb());
      const copies = [model.root, model.instantiate()].map((copy) => scene.add(copy));
      // A first frame at rest shows that later poses reach the device.
      renderer.render(scene, pixelCamera());
      copies.forEach((copy, i) => {
        copy.transform.setPosition(...at(0, 12 + 32 * i));
        for (const clip of model.animations) copy.player.add(clip, { loop: false });
        copy.player.seek(i ? 1 : 0.25);
      });
    }),
    probes: [
      ...markerAt(18, 12, 'the first skin', RED),
      ...markerAt(18, 20, 'the first morph', GREEN),
      ...markerAt(48, 44, 'the second skin', RED),
      ...markerAt(48, 52, 'the second morph', GREEN),
    ],
  },
];

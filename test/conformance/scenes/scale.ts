import {
  DetailLevels,
  DirectionalLight,
  Mesh,
  MeshInstancer,
  PerspectiveCamera,
  Primitive,
  Scene,
  Shadow,
  StandardMaterial,
  pick,
  quad,
  type Renderer,
} from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, YELLOW, cornerProbes, light, probe } from '../expected';
import { at, cornerTexture, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

const times = <Item>(count: number, make: (i: number) => Item): Item[] =>
  Array.from({ length: count }, (_, i) => make(i));
/** The middle of cell `i` in a grid of eight across. */
const cell = (i: number): [number, number] => [4 + 8 * (i % 8), 4 + 8 * (i >> 3)];
const shade = (i: number): [number, number, number] => [(1 + (i % 8)) / 8, (1 + (i >> 3)) / 8, 0.25];

function expectAtMost(what: string, count: number, most: number): void {
  if (count > most) throw new Error(`there are ${count} ${what}, over ${most}`);
}

/** Shows as red, then green under 20 pixels across, then blue under 10. Its sphere is √2 across. */
function threeLevels(opacity = 1): Mesh {
  const colors = ['#ff0000', '#00ff00', '#0000ff'];
  const [red, green, blue] = colors.map((color) => quad({ material: unlit(color, { opacity }) }));
  red.detail = new DetailLevels([{ mesh: blue, below: 10 }, { mesh: green, below: 20 }]);
  return red;
}

/** Draws enough frames for regions to form. */
function settle(renderer: Renderer, scene: Scene, camera = pixelCamera()): void {
  for (let i = 0; i < 17; i++) renderer.render(scene, camera);
}

export const scenes: ConformanceScene[] = [
  {
    name: 'scale/different-meshes-share-draws',
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const camera = pixelCamera();
      const parts = times(64, (i) => scene.add(tile(unlit(shade(i)), at(...cell(i)), 6)));
      renderer.render(scene, camera);
      parts[1].visible = false;
      parts[2].transform.setPosition(...at(500, 4));
      parts[3].transform.setPosition(...at(...cell(2)));
      parts[4].material!.color = '#ffffff';
      parts[5].material = unlit('#ffff00');
      parts[6].mesh.update({ positions: parts[6].mesh.positions.map((value) => value / 3) });
      parts[7].transform.setScale(-6, 6, 6);
      scene.remove(parts[8]);
      parts[9].material!.opacity = 0.5;
      parts[10].layers = 2;
      return () => {
        renderer.render([{ scene, camera, layers: 1 }]);
        if (pick(scene, camera, cell(20))?.node !== parts[20]) throw new Error('a part is not picked by itself');
      };
    },
    probes: [
      ...[0, 11, 36, 63].map((i) => probe(...cell(i), light(...shade(i)), `part ${i}`)),
      probe(...cell(1), BLACK, 'a hidden part'),
      probe(...cell(2), light(...shade(3)), 'a part that has moved, where one has left the view'),
      probe(...cell(3), BLACK, 'where it was'),
      probe(...cell(4), WHITE, 'an edited colour'),
      probe(...cell(5), YELLOW, 'another material'),
      probe(...cell(6), light(...shade(6)), 'an edited mesh'),
      probe(cell(6)[0] + 2, 4, BLACK, 'what that mesh covered'),
      probe(...cell(7), light(...shade(7)), 'a mirrored part'),
      probe(...cell(8), BLACK, 'a removed part'),
      probe(...cell(9), light(0.125, 0.125, 0.125), 'a part that has become translucent'),
      probe(...cell(10), BLACK, 'a part on another layer'),
    ],
    check: (_, renderer) => expectAtMost('draws', renderer.stats.drawCalls, 8),
  },
  {
    name: 'scale/merged-meshes-keep-maps-shadows-and-cuts',
    build: still((scene) => {
      const mapped = unlit('#ffffff', { texture: cornerTexture() });
      const matte = new StandardMaterial();
      const intensity = Math.PI * Math.SQRT2;
      scene.add(new DirectionalLight({ direction: [0, -1, -1], intensity, shadow: new Shadow() }));
      scene.add(tile(matte, at(32, 48), 32)).transform.setScale(64, 32, 1);
      times(32, (i) => (scene.add(tile(mapped, at(...cell(i % 16), i >> 4), 8)).castShadow = false));
      times(32, (i) => scene.add(tile(matte, at(1 + 2 * i, 26, 16), 2))).forEach((part, i) => {
        part.transform.setScale(2, 8, 1);
        part.visible = i < 24;
      });
      scene.clipPlanes = [{ point: at(8, 0), normal: [1, 0, 0] }];
    }),
    probes: [
      ...cornerProbes(...cell(10), 8, 'a part with a map'),
      probe(...cell(0), BLACK, 'a part that is cut away'),
      probe(28, 42, BLACK, 'the shadow of a row of parts'),
      probe(58, 42, light(0.96), 'beside it, where the parts are hidden', 3),
    ],
  },
  {
    name: 'scale/levels-of-detail-follow-size-on-screen',
    size: [64, 80],
    options: { pixelRatio: 2 },
    build: still((scene) => {
      const [solid, translucent] = [threeLevels(), threeLevels(0.5)];
      const instancers = [solid, translucent].map((mesh) => scene.add(new MeshInstancer(mesh)));
      for (const [column, size] of [15, 14, 7].entries()) {
        const place = (row: number) => ({ position: at(10 + 20 * column, 8 + 16 * row), scale: [size, size, size] });
        scene.add(new Primitive(solid, place(0)));
        scene.add(new Primitive(translucent, place(1)));
        instancers.forEach((instancer, i) => instancer.add(place(2 + i)));
        scene.add(new Primitive(solid, { ...place(4), material: unlit('#ffffff') }));
      }
    }),
    probes: ['a primitive', 'a blended one', 'an instance', 'a blended one', 'an override'].flatMap((what, row) =>
      [0, 1, 2].map((level) => {
        const [r, g, b] = [0, 1, 2].map((channel) => (row === 4 ? 1 : channel === level ? (row % 2 ? 0.5 : 1) : 0));
        return probe(20 + 40 * level, 16 + 32 * row, light(r, g, b), `${what} at level ${level}`);
      }),
    ),
  },
  {
    name: 'scale/levels-of-detail-follow-distance',
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const camera = new PerspectiveCamera({ fov: 90 });
      const mesh = threeLevels();
      // A length of 1 at a distance of 1 is 32 pixels, so these are 21, 14 and 8 across.
      const places = [[-0.8, 0, -2], [0.3, 0.9, -3], [2.5, -2.5, -4.5]];
      for (const position of places) scene.add(new Primitive(mesh, { position }));
      return () => renderer.render(scene, camera);
    },
    probes: [probe(19, 32, RED, 'near'), probe(35, 22, GREEN, 'farther'), probe(50, 50, BLUE, 'far')],
  },
  {
    name: 'scale/regions-leave-out-only-what-is-unseen',
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const camera = pixelCamera();
      const mesh = quad({ material: unlit('#ffffff') });
      const place = (i: number, down: number) => at(4 + 8 * ((i * 37) % 64), down + 16 * (i >> 6));
      const nodes = times(1024, (i) => scene.add(new Primitive(mesh, { position: place(i, 4), scale: [6, 6, 6] })));
      const instancer = scene.add(new MeshInstancer(mesh));
      times(1024, (i) => instancer.add({ position: place(i, 12), scale: [6, 6, 6], color: i ? '#0000ff' : '#ff0000' }));
      settle(renderer, scene, camera);
      nodes[0].visible = false;
      nodes[1000].transform.setPosition(...at(8, 8, 1));
      instancer.set(1000, { position: at(40, 8, 1), color: '#00ff00' });
      return () => renderer.render(scene, camera);
    },
    probes: [
      probe(4, 4, BLACK, 'a hidden primitive'),
      probe(60, 52, WHITE, 'a primitive in the corner'),
      probe(8, 8, WHITE, 'one that has come from far away'),
      probe(4, 12, RED, 'the first instance'),
      probe(60, 60, BLUE, 'an instance in the corner'),
      probe(40, 8, GREEN, 'one that has come from far away'),
    ],
    check: (_, renderer) => expectAtMost('triangles', renderer.stats.triangles, 2 * 100),
  },
];

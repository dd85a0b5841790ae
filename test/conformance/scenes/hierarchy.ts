import { DiptychError, Group, Primitive, Scene, Transform, quad } from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, YELLOW, checkCount, light, probe } from '../expected';
import { at, cornerTexture, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

export const scenes: ConformanceScene[] = [
  {
    name: 'hierarchy/children-follow-parents',
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const arm = scene.add(new Group({ position: at(32, 32), scale: [2, 2, 2] }));
      const hand = arm.add(tile('#ff0000', [10, 0, 0], 4));
      hand.add(tile('#00ff00', [0, 2, 0], 1));
      const hidden = scene.add(new Group());
      hidden.add(tile('#ffffff', at(8, 56)));
      const moving = tile('#0000ff', at(8, 8));
      const shelf = scene.add(new Group({ position: at(48, 48) }));
      return () => {
        arm.transform.setAxisAngle([0, 0, 1], 0);
        hidden.visible = true;
        scene.add(moving);
        renderer.render(scene, pixelCamera());
        arm.transform.setAxisAngle([0, 0, 1], Math.PI / 2);
        hidden.visible = false;
        shelf.add(moving);
        renderer.render(scene, pixelCamera());
      };
    },
    probes: [
      probe(32, 12, RED, 'a quarter turn takes a child from the right to the top'),
      probe(16, 12, GREEN, 'and a grandchild with it'),
      probe(52, 32, BLACK, 'where the child was'),
      probe(8, 56, BLACK, 'a hidden group hides its child'),
      probe(56, 56, BLUE, 'under a new parent'),
      probe(8, 8, BLACK, 'under the old one'),
    ],
  },
  {
    name: 'hierarchy/override-beats-default-material',
    size: [80, 16],
    build: still((scene) => {
      const solid = quad({ size: 12, material: unlit('#ff0000') });
      const glass = quad({ size: 12, material: unlit('#ffffff', { opacity: 0.5 }) });
      scene.add(new Primitive(solid, { position: at(8, 8), material: unlit('#00ff00') }));
      scene.add(new Primitive(solid, { position: at(24, 8) }));
      scene.add(new Primitive(solid, { position: at(40, 8), material: glass.material }));
      scene.add(new Primitive(glass, { position: at(56, 8), material: solid.material }));
      scene.add(new Primitive(glass, { position: at(72, 8) }));
    }),
    probes: [
      probe(8, 8, GREEN, 'an override'),
      probe(24, 8, RED, 'the default, untouched by it'),
      probe(40, 8, light(0.5), 'a transparent override on an opaque default'),
      probe(56, 8, RED, 'an opaque override on a transparent default'),
      probe(72, 8, light(0.5), 'the transparent default'),
    ],
  },
  {
    name: 'hierarchy/material-edits-take-effect',
    size: [48, 16],
    build(renderer) {
      const [recoloured, faded, textured] = [0, 1, 2].map(() => unlit('#ffffff'));
      const texture = cornerTexture();
      const scene = new Scene({ background: '#000000' });
      for (const [i, material] of [recoloured, faded, textured].entries()) scene.add(tile(material, at(8 + 16 * i, 8)));
      return () => {
        for (const edited of [false, true]) {
          recoloured.color = edited ? '#0000ff' : '#ffffff';
          faded.opacity = edited ? 0.5 : 1;
          textured.texture = edited ? texture : undefined;
          renderer.render(scene, pixelCamera(48, 16));
        }
      };
    },
    probes: [
      probe(8, 8, BLUE, 'a new colour'),
      probe(24, 8, light(0.5), 'a new opacity'),
      probe(43, 11, YELLOW, 'a new texture'),
    ],
  },
  {
    name: 'hierarchy/culling-spares-what-is-partly-in-view',
    build: still((scene) => {
      const mesh = quad({ material: unlit('#ffffff') });
      for (const [x, y] of [[-4, 32], [68, 32], [32, -4], [32, 68]]) {
        scene.add(tile(mesh.material!, at(x, y), 12, mesh));
        scene.add(tile(mesh.material!, at(32 + 2 * (x - 32), 32 + 2 * (y - 32)), 12, mesh));
      }
      for (const z of [-200, 200]) scene.add(tile(mesh.material!, at(32, 32, z), 12, mesh));
    }),
    probes: [[0, 32], [63, 32], [32, 0], [32, 63]].map(([x, y]) => probe(x, y, WHITE, 'a quad centred out of view')),
    check: (_, renderer) => checkCount('triangles of the four quads in view', renderer.stats.triangles, 8),
  },
  {
    name: 'hierarchy/draw-mesh-copies-and-lasts-one-frame',
    size: [64, 16],
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const mesh = quad({ size: 12, material: unlit('#ff0000') });
      const green = unlit('#00ff00');
      const matrix = new Float32Array([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -8, 0, 1]);
      const transform = new Transform();
      return () => {
        renderer.drawMesh(transform.setPosition(...at(56, 8)), mesh);
        renderer.render(scene, pixelCamera(64, 16));
        for (const x of [8, 24]) renderer.drawMesh(matrix.fill(x, 12, 13), mesh);
        renderer.drawMesh(transform.setPosition(...at(40, 8)), mesh, green);
        transform.setPosition(...at(56, 8));
        renderer.render(scene, pixelCamera(64, 16));
      };
    },
    probes: [
      probe(8, 8, RED, 'a matrix'),
      probe(24, 8, RED, 'the same matrix, changed'),
      probe(40, 8, GREEN, 'a Transform and an override'),
      probe(56, 8, BLACK, "the last frame's call"),
    ],
    check: (_, renderer) => checkCount('draws of the one mesh', renderer.stats.drawCalls, 1),
  },
  {
    name: 'hierarchy/a-fault-spares-the-rest',
    size: [64, 16],
    build(renderer) {
      const scene = new Scene({ background: '#000000' });
      const camera = pixelCamera(64, 16);
      scene.add(tile('#ff0000', at(8, 8)));
      scene.add(new Primitive(quad({ size: 12 }), { name: 'Bare', position: at(24, 8) }));
      scene.add(tile('#ffffff', at(40, 8), 12, quad({ name: 'Gone' }))).mesh.dispose();
      scene.add(tile('#00ff00', at(56, 8)));
      const unreported = new Map([['no-material', 'Bare'], ['disposed', 'Gone']]);
      while (unreported.size) {
        try {
          renderer.render(scene, camera);
        } catch (error) {
          if (!(error instanceof DiptychError && error.message.includes(unreported.get(error.code)!))) throw error;
          unreported.delete(error.code);
          continue;
        }
        throw new Error(`render never threw ${[...unreported.keys()].join(' or ')}`);
      }
      return () => renderer.render(scene, camera);
    },
    probes: [
      probe(8, 8, RED, 'before the faults'),
      probe(24, 8, BLACK, 'no material'),
      probe(40, 8, BLACK, 'a disposed mesh'),
      probe(56, 8, GREEN, 'after the faults'),
    ],
  },
];

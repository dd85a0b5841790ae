/** A shadow catcher shows shadows and nothing else, over a background or over the page. */
import {
  AmbientLight,
  DirectionalLight,
  Environment,
  OrthographicCamera,
  Scene,
  Shadow,
  ShadowCatcherMaterial,
  cube,
  sphere,
  type Renderer,
} from 'diptych';
import { BLACK, WHITE, light, probe } from '../expected';
import { at, pixelCamera, tile } from '../props';
import type { ConformanceScene, Probe } from '../scene';

const black = (alpha: number): Probe['is'] => [0, 0, 0, Math.round(255 * alpha)];

/** A sphere of radius r whose centre is at height h hides this share of the light, x along the floor from under it. */
const hiddenBySphere = (r: number, h: number, x: number): number => (r * r * h) / (h * h + x * x) ** 1.5;

function sunlit(background?: string): Scene {
  const scene = new Scene({ background });
  scene.add(new AmbientLight());
  scene.add(new DirectionalLight({ direction: [0, 0, -1] }));
  scene.add(new DirectionalLight({ direction: [1, 0, -1], shadow: new Shadow({ size: 256 }) }));
  scene.add(tile(new ShadowCatcherMaterial({ opacity: 0.4 }), at(32, 32), 64));
  scene.add(tile('#000000', at(16, 32, 24), 16));
  return scene;
}

/** The camera lies between a floor and what floats over it, so that it sees only the shadow. */
function underCaster(renderer: Renderer, caster: ReturnType<typeof tile>): () => void {
  const environment = new Environment({ width: 4, height: 2, data: new Float32Array(24).fill(1) });
  const scene = new Scene({ environment });
  scene.add(tile(new ShadowCatcherMaterial(), at(32, 32), 200));
  const camera = new OrthographicCamera({ height: 64, near: 0, far: 2, position: at(32, 32, 1) });
  const { position } = scene.add(caster).transform;
  caster.transform.setPosition(0, 0, 100);
  renderer.render(scene, camera);
  caster.transform.setPosition(...position);
  return () => renderer.render(scene, camera);
}

export const scenes: ConformanceScene[] = [
  {
    name: 'shadows/catcher-shows-only-shadows',
    size: [128, 64],
    options: { alpha: true, toneMapping: 'neutral' },
    build(renderer) {
      const views = [sunlit(), sunlit('#ffffff')].map((scene, index) => {
        return { scene, camera: pixelCamera(), viewport: { x: 64 * index, y: 0, width: 64, height: 64 } };
      });
      return () => renderer.render(views);
    },
    probes: [
      probe(40, 32, black(0.4), 'a full shadow, whatever other lights fall there'),
      probe(40, 8, black(0), 'where there is no shadow, the page'),
      probe(16, 32, BLACK, 'the caster'),
      probe(104, 32, light(0.6), 'the shadow on a background'),
      probe(104, 8, WHITE, 'the background, as given'),
    ],
  },
  {
    name: 'shadows/contact-under-a-sphere',
    options: { alpha: true },
    build: (renderer) => underCaster(renderer, tile('#ffffff', at(24.5, 28.5, 12), 20, sphere())),
    probes: [
      ...[0, 6, 12].map((x) => probe(24 + x, 28, black(hiddenBySphere(10, 12, x)), `${x} from the middle`, 10)),
      probe(24, 44, black(hiddenBySphere(10, 12, 16)), '16 from it the other way', 10),
      probe(60, 60, black(0), 'far away, nothing'),
    ],
  },
  {
    name: 'shadows/contact-under-a-roof',
    options: { alpha: true },
    build(renderer) {
      const roof = tile('#ffffff', at(32.5, 32.5, 10.1), 20, cube());
      roof.transform.setScale(20, 20, 0.2);
      return underCaster(renderer, roof);
    },
    // The form factor of a square of side 2a at height a, from under its middle, is (4 / π) atan(1 / √2) / √2.
    probes: [probe(32, 32, black(((4 / Math.PI) * Math.atan(Math.SQRT1_2)) / Math.SQRT2), 'under the middle', 10)],
  },
];

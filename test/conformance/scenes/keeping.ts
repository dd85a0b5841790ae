import { Bloom, defineEffect, RenderTarget, Scene, Texture, quad, type Picture } from 'diptych';
import { failedProbes } from '../compare';
import { BLACK, BLUE, GREEN, RED, WHITE, checkCount, light, probe } from '../expected';
import { at, pixelCamera, tile, unlit } from '../props';
import type { ConformanceScene, Probe } from '../scene';
import mirror from './shaders/mirror.wgsl';

const COLORS = [['#ff0000', RED], ['#00ff00', GREEN], ['#0000ff', BLUE]] as const;
/** Wider than a tile, so that a capture is cut in the middle. */
const WIDE = 2100;

function checkProbes(what: string, picture: Picture, probes: readonly Probe[]): void {
  const [failure] = failedProbes(picture, probes);
  if (failure) throw new Error(`${what}: ${failure}`);
}

/** A canvas's own pixels. It must be called in the task that drew. */
function copyOf(canvas: HTMLCanvasElement | OffscreenCanvas): ImageData {
  const { width, height } = canvas;
  const copy = Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!;
  copy.drawImage(canvas, 0, 0);
  return copy.getImageData(0, 0, width, height);
}

function outlastTheirScene(): ConformanceScene {
  let targets: RenderTarget[];
  return {
    name: 'targets/pictures-outlast-their-scene',
    build(renderer) {
      const studio = new Scene();
      const gallery = new Scene({ background: '#000000' });
      targets = COLORS.map(([color], index) => {
        const target = new RenderTarget({ width: 16, height: 16 });
        const mesh = quad();
        const models = [tile(color, at(8, 4), 8, mesh), tile(unlit('#808080', { opacity: 0.5 }), at(8, 12), 8, mesh)];
        for (const model of models) studio.add(model);
        renderer.render([{ scene: studio, camera: pixelCamera(16, 16), target }]);
        for (const model of models) studio.remove(model);
        mesh.dispose();
        gallery.add(tile(unlit('#ffffff', { texture: target }), at(12 + 20 * index, 32), 16));
        return target;
      });
      return () => renderer.render(gallery, pixelCamera());
    },
    probes: COLORS.map(([, color], index) => probe(12 + 20 * index, 28, color, 'a model that is long gone')),
    async check(_, renderer) {
      checkProbes('the green target', await renderer.readPixels(targets[1]), [
        probe(8, 4, GREEN, 'the model, at the top'),
        probe(8, 12, [128, 128, 128, 128], 'half-transparent grey, with straight alpha', 2),
        probe(0, 0, [0, 0, 0, 0], 'no background'),
      ]);
    },
  };
}

function floatTarget(): ConformanceScene {
  let target: RenderTarget<true>;
  return {
    name: 'targets/float-keeps-light-above-1',
    build(renderer) {
      const inner = new Scene({ background: [4, 0, 0] });
      inner.add(tile(unlit([0, 2, 0]), at(4, 8), 8));
      target = new RenderTarget({ width: 16, height: 16, float: true });
      const scene = new Scene({ background: '#000000' });
      scene.add(tile(unlit([0.125, 0.125, 0.125], { texture: target }), at(32, 32), 64));
      const views = [{ scene: inner, camera: pixelCamera(16, 16), target }, { scene, camera: pixelCamera() }];
      return () => renderer.render(views);
    },
    probes: [probe(48, 32, light(0.5, 0, 0), 'an eighth of 4'), probe(16, 32, light(0, 0.25, 0), 'an eighth of 2')],
    async check(_, renderer) {
      const { data } = await renderer.readPixels(target);
      // The fixed tier's steps near 2 are about 0.02.
      const texel = [...data.subarray(4 * (8 * 16 + 4)).subarray(0, 4)].map((value) => Math.round(10 * value) / 10);
      if (`${texel}` !== '0,2,0,1') throw new Error(`a texel of the target is ${texel}, expected 0,2,0,1`);
    },
  };
}

function captureOfAnySize(): ConformanceScene {
  const camera = pixelCamera();
  let scene: Scene;
  return {
    name: 'capture/any-size-with-or-without-alpha',
    options: { exposure: 0.5 },
    build(renderer) {
      scene = new Scene();
      scene.add(tile('#ff0000', at(32, 16), 32));
      scene.add(tile(unlit('#ffffff', { opacity: 0.5 }), at(32, 48), 32));
      return () => renderer.render(scene, camera);
    },
    probes: [probe(32, 16, light(0.5, 0, 0), 'the live view, at half exposure'), probe(4, 4, BLACK, 'its background')],
    async check(_, renderer) {
      const capture = (alpha: boolean) => renderer.capture(scene, camera, { width: 300, height: 128, alpha });
      const [clear, opaque] = await Promise.all([true, false].map(capture));
      checkProbes('with alpha', clear, [
        probe(118, 0, light(0.5, 0, 0), 'the first pixel of the square, at twice the scale and centred'),
        probe(117, 0, [0, 0, 0, 0], 'the pixel before it'),
        probe(150, 96, [188, 188, 188, 128], 'half-transparent white, with straight alpha', 2),
      ]);
      checkProbes('without', opaque, [
        probe(117, 0, BLACK, 'no background'),
        probe(150, 96, light(0.25), 'over black', 2),
      ]);
      checkCount("the camera's viewport", camera.viewport.width, 64);
      checkCount('the live width', (await renderer.readPixels()).width, 64);
    },
  };
}

function captureInTiles(): ConformanceScene {
  let scene: Scene;
  return {
    name: 'capture/effects-reach-across-tiles',
    build(renderer) {
      const Mirror = defineEffect(mirror);
      const gel = new Texture({ width: 1, height: 1, data: [255, 255, 255, 255] });
      renderer.effects = [new Bloom(), new Mirror({ uniforms: { gain: 1, lift: 0 }, textures: { gel } })];
      scene = new Scene({ background: '#000000' });
      scene.add(tile('#ff0000', at(32 - 1000, 32), 16));
      scene.add(tile(unlit([4, 4, 4]), at(32 - 8, 32), 16));
      return () => renderer.render(scene, pixelCamera());
    },
    probes: [probe(40, 32, WHITE, 'the lamp, mirrored')],
    async check(_, renderer) {
      const wide = await renderer.capture(scene, pixelCamera(), { width: WIDE, height: 64 });
      const seam = WIDE / 2;
      // The lamp ends at the seam, so its glow on that side lies in the other tile. It must match the other side's.
      const glow = [2, 6, 12].map((gap) => {
        const [r] = wide.data.subarray(4 * (32 * WIDE + seam + 15 + gap));
        checkCount(`whether there is a glow at ${gap} px`, +(r > 32), 1);
        return probe(seam - gap, 32, [r, r, r], `the glow ${gap} px across the seam`, 3);
      });
      checkProbes('in tiles', wide, [
        probe(seam + 1000, 32, RED, 'a square from the far end of the other tile'),
        probe(seam - 1000, 32, BLACK, 'where it was'),
        probe(seam, 32, WHITE, 'the first pixel of the lamp'),
        ...glow,
      ]);
    },
  };
}

function manyCanvases(): ConformanceScene {
  let shown: ImageData[];
  const colorOf = (index: number): Probe['is'] => [10 * index, 255 - 10 * index, 0];
  const indices = Array.from({ length: 20 }, (_, index) => index);
  return {
    name: 'canvases/more-than-a-browser-has-contexts',
    needsPage: true,
    size: [16, 16],
    renderers: indices.length,
    build(first, all = [first]) {
      const mesh = quad();
      const scenes = indices.map((index) => {
        const scene = new Scene({ background: '#0000ff' });
        const hex = colorOf(index).map((byte) => byte!.toString(16).padStart(2, '0')).join('');
        scene.add(tile(`#${hex}`, at(4, 4), 8, mesh));
        return scene;
      });
      return () => {
        all.forEach((renderer, index) => renderer.render(scenes[index], pixelCamera(16, 16)));
        shown = all.map(({ canvas }) => copyOf(canvas));
      };
    },
    probes: indices.map((i) => probe(16 * (i % 10) + 4, 16 * Math.floor(i / 10) + 4, colorOf(i), 'its own colour')),
    check() {
      shown.forEach((picture, index) => {
        checkProbes(`canvas ${index}`, picture, [probe(4, 4, colorOf(index), 'its own'), probe(4, 12, BLUE, 'below')]);
      });
    },
  };
}

export const scenes = [outlastTheirScene(), floatTarget(), captureOfAnySize(), captureInTiles(), manyCanvases()];

/** A textured, animated glTF model under an environment, with a text label. */
import { Labels, loadEnvironment, PerspectiveCamera, Scene, Skybox, Sprites } from 'diptych';
import { pixelAt } from 'diptych/conformance';
import { loadGltf } from 'diptych/gltf';

/** Two square views side by side, which differ only in the moment of the clip. */
const SIDE = 320;
const MOMENTS = [0.1, 0.55];
const LOOKED_AT = [0, 38, -8];

/** The label is placed from the point that the camera looks at, which is the centre of a view. */
const LABEL = { width: 140, height: 32, rise: 120 };
const LABEL_BOX = {
  x: (SIDE - LABEL.width) / 2,
  y: (SIDE - LABEL.height) / 2 - LABEL.rise,
  width: LABEL.width,
  height: LABEL.height,
};
const SKY_BOX = { x: 0, y: 0, width: SIDE, height: 20 };
/** All that lies below the label, which only the first view shows. */
const FOX_BOX = { x: 0, y: 60, width: SIDE, height: SIDE - 60 };

/** The fraction of a box's pixels that pass a test. The test also gets the same pixel of the second view. */
function fractionOf(picture, { x, y, width, height }, test) {
  let count = 0;
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) {
      if (test(pixelAt(picture, column, row), pixelAt(picture, column + SIDE, row))) count++;
    }
  }
  return count / (width * height);
}

function expectFraction(what, fraction, least, most) {
  if (fraction >= least && fraction <= most) return;
  throw new Error(`${what}: ${(100 * fraction).toFixed(1)}% of the pixels, expected ${100 * least} to ${100 * most}%`);
}

const isSkyBlue = ([r, , b]) => b > r + 10;
const isOrange = ([r, g, b]) => r > 80 && r > 1.3 * g && g > 1.5 * b;
const isWhite = (pixel) => Math.min(...pixel) > 200;
const differ = (a, b) => a.some((value, channel) => Math.abs(value - b[channel]) > 16);

function checkFox(picture) {
  expectFraction("the environment's sky", fractionOf(picture, SKY_BOX, isSkyBlue), 0.5, 1);
  // The material is white and the scene has no light, so orange takes both the texture and the environment.
  expectFraction('orange fur', fractionOf(picture, FOX_BOX, isOrange), 0.03, 0.25);
  expectFraction('movement between the two moments', fractionOf(picture, FOX_BOX, differ), 0.02, 0.25);
}

function checkLabelledFox(picture) {
  checkFox(picture);
  // Blank text covers none of its backing, and solid boxes in place of glyphs cover about half.
  expectFraction("the label's ink", fractionOf(picture, LABEL_BOX, isWhite), 0.04, 0.3);
}

async function buildViews(assets) {
  const model = await loadGltf(`${assets}/gltf/Fox/Fox.glb`);
  const environment = await loadEnvironment(`${assets}/hdr/spiaggia_di_mondello_1k.hdr`);
  const run = model.animations.find(({ name }) => name === 'Run');
  const camera = new PerspectiveCamera({ fov: 50, near: 10, far: 1000, position: [180, 50, 70] });
  camera.transform.lookAt(LOOKED_AT);
  return MOMENTS.map((moment, index) => {
    const scene = new Scene({ environment });
    scene.add(new Skybox());
    scene.add(model.instantiate()).player.add(run, { loop: false, time: moment * run.duration });
    return { scene, camera, viewport: { x: index * SIDE, y: 0, width: SIDE, height: SIDE } };
  });
}

/** `assets` is the URL of the folder that holds `gltf/` and `hdr/`. */
export function foxScenes(assets) {
  const size = [2 * SIDE, SIDE];
  const plain = {
    name: 'models/running-fox-under-an-environment',
    size,
    async build(renderer) {
      const views = await buildViews(assets);
      return () => renderer.render(views);
    },
    probes: [],
    check: checkFox,
  };
  // Text is in each browser's own fonts, so only the scene without it can be compared with another browser's.
  const labelled = {
    name: 'models/running-fox-with-a-label',
    size,
    perBrowser: true,
    async build(renderer) {
      const views = await buildViews(assets);
      const sprites = new Sprites(renderer);
      const labels = new Labels(renderer);
      const place = { position: LOOKED_AT, units: 'pixels', offset: [0, -LABEL.rise] };
      return () => {
        sprites.draw({ ...place, size: [LABEL.width, LABEL.height], color: '#202630' });
        labels.text('Red fox', { ...place, size: 22, weight: 700 });
        renderer.render(views);
      };
    },
    probes: [{ at: [LABEL_BOX.x + 3, LABEL_BOX.y + 3], is: [0x20, 0x26, 0x30], why: "the label's backing" }],
    check: checkLabelledFox,
  };
  return [plain, labelled];
}

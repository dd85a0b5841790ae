/** The half of gltf.test.js that runs in the page. Its models are unit squares. */
import { createRenderer, OrthographicCamera, Scene } from 'diptych';
import { loadGltf } from 'diptych/gltf';
import { webgl2 } from 'diptych/webgl2';
import { webgpu } from 'diptych/webgpu';

const SIDE = 16;
const scene = new Scene();
const camera = new OrthographicCamera({ height: 1, position: [0, 0, 1] });
let renderer;
let model;

async function drawCorners() {
  renderer.render(scene, camera);
  const { data } = await renderer.readPixels();
  const starts = [4, 12].flatMap((y) => [4, 12].map((x) => 4 * (y * SIDE + x)));
  return starts.map((start) => [...data.subarray(start, start + 3)]);
}

/** Gives the colour in each quarter of the picture. */
export async function show(source) {
  model?.dispose();
  model = await loadGltf(source);
  scene.add(model.root);
  if (!renderer) {
    const target = document.body.appendChild(document.createElement('div'));
    target.style.cssText = `width:${SIDE}px;height:${SIDE}px`;
    renderer = await createRenderer({ target });
  }
  return drawCorners();
}

/** Switches to a device whose only compressed formats start with `prefix`, and tells how it holds the image. */
export async function switchTo(name, prefix) {
  const textures = [];
  async function create(options) {
    const backend = await { webgpu, webgl2 }[name].create(options);
    const compressedFormats = backend.limits.compressedFormats.filter((format) => format.startsWith(prefix));
    const createTexture = backend.createTexture.bind(backend);
    return Object.assign(backend, {
      limits: { ...backend.limits, compressedFormats },
      createTexture(descriptor) {
        if (descriptor.label === `${model.textures[0]}`) {
          textures.push({ format: descriptor.format, mips: descriptor.mips });
        }
        return createTexture(descriptor);
      },
    });
  }
  await renderer.switchBackend({ name: `${name} with ${prefix}`, create });
  return { corners: await drawCorners(), textures };
}

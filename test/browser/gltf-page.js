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

/** Each worker that the page has made, with the number of its results and whether it has been ended. */
export const workers = [];
/** The arrays that they have sent. */
const fromWorkers = new WeakSet();
/** For each upload of the model's image, whether a worker made its texels. */
const uploads = [];
let onTask;

window.Worker &&= class extends Worker {
  results = 0;
  isEnded = false;

  constructor(...given) {
    super(...given);
    workers.push(this);
    this.addEventListener('message', ({ data: { result } }) => {
      if (result) this.results++;
      for (const array of result?.arrays ?? []) fromWorkers.add(array);
    });
  }

  postMessage(message, transfer) {
    super.postMessage(message, transfer);
    if (message.request) onTask?.();
  }

  terminate() {
    super.terminate();
    this.isEnded = true;
  }
};

/** Aborts a load as soon as a worker has been given a task. Gives the rejection. */
export function abortDuringTask(source) {
  const controller = new AbortController();
  onTask = () => {
    onTask = undefined;
    controller.abort('enough');
  };
  return loadGltf(source, { signal: controller.signal }).catch((reason) => reason);
}

async function drawCorners() {
  renderer.render(scene, camera);
  const { data } = await renderer.readPixels();
  const starts = [4, 12].flatMap((y) => [4, 12].map((x) => 4 * (y * SIDE + x)));
  return starts.map((start) => [...data.subarray(start, start + 3)]);
}

/** Gives the colour in each quarter of the picture. With no renderer yet, it starts one after the load. */
export async function show(source, backend, prefix) {
  model?.dispose();
  model = await loadGltf(source);
  scene.add(model.root);
  if (!renderer) await start(backend, prefix);
  return drawCorners();
}

export async function start(backend, prefix) {
  const target = document.body.appendChild(document.createElement('div'));
  target.style.cssText = `width:${SIDE}px;height:${SIDE}px`;
  renderer = await createRenderer({ target, backends: backend && [limitedTo(backend, prefix)] });
}

/** A backend whose only compressed formats start with `prefix`. It lists in `textures` how it holds the image. */
function limitedTo(name, prefix, textures = []) {
  async function create(options) {
    const backend = await { webgpu, webgl2 }[name].create(options);
    const compressedFormats = backend.limits.compressedFormats.filter((format) => format.startsWith(prefix));
    const createTexture = backend.createTexture.bind(backend);
    const writeTexture = backend.writeTexture.bind(backend);
    const handles = new Set();
    return Object.assign(backend, {
      limits: { ...backend.limits, compressedFormats },
      createTexture(descriptor) {
        const handle = createTexture(descriptor);
        if (descriptor.label === `${model?.textures[0]}`) {
          textures.push({ format: descriptor.format, mips: descriptor.mips });
          handles.add(handle);
        }
        return handle;
      },
      writeTexture(handle, source, ...rest) {
        if (handles.has(handle)) uploads.push(fromWorkers.has(source.data));
        return writeTexture(handle, source, ...rest);
      },
    });
  }
  return { name: `${name} with ${prefix}`, create };
}

/** Switches to such a backend, and tells how it holds the image. */
export async function switchTo(name, prefix) {
  const textures = [];
  await renderer.switchBackend(limitedTo(name, prefix, textures));
  return { corners: await drawCorners(), textures };
}

/** Where the texels that were uploaded since the last call were transcoded. */
export function takeUploads() {
  return [...new Set(uploads.splice(0).map((isFromWorker) => (isFromWorker ? 'worker' : 'page')))];
}

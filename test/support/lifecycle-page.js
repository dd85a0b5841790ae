/** What the tests of a renderer's life use in the page. */
import { createRenderer, Mesh, OrthographicCamera, Primitive, RenderTarget, Scene, UnlitMaterial } from 'diptych';
import { spyOnGraphics } from '../conformance/api-spy';
import { pixelAt } from '../conformance/compare';

export * from 'diptych';
export { countBytes, refuseAllocations } from './gpu-memory.js';

export const spy = spyOnGraphics();
/** Holds what one call into the page leaves for the next. */
export const kept = {};
export const broken = { name: 'broken', create: () => Promise.reject(new Error('out of order')) };

export const view = () => document.querySelector('#view');
export const other = (backend) => (backend === 'webgpu' ? 'webgl2' : 'webgpu');
export const nextFrame = () => new Promise(requestAnimationFrame);

export function outcome(promise) {
  return promise.then(() => 'resolved', (error) => (error instanceof DOMException ? error.name : error.code));
}

export async function until(condition) {
  while (!condition()) await new Promise((resolve) => setTimeout(resolve, 5));
}

export function next(renderer, name) {
  return new Promise((resolve) => {
    const stop = renderer.on(name, (event) => {
      stop();
      resolve(event);
    });
  });
}

/** What is live at the graphics API, with no reading under way: a still renderer starts one by itself. */
export async function liveAtRest(renderer) {
  await renderer.readPixels();
  return spy.live();
}

/** Loses the newest device or context, and waits until the renderer draws again. */
export function loseAndRecover(renderer) {
  spy.lose();
  return next(renderer, 'restored');
}

/** The RGB of the last frame, at fractions of its width and height. */
export async function colorAt(renderer, x = 0.5, y = 0.5) {
  const picture = await renderer.readPixels();
  return pixelAt(picture, Math.floor(x * picture.width), Math.floor(y * picture.height)).slice(0, 3);
}

export function square(material, name) {
  const positions = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0.5, 0.5, 0, -0.5, 0.5, 0];
  return new Mesh({ positions, uvs: [0, 1, 1, 1, 1, 0, 0, 0], indices: [0, 1, 2, 0, 2, 3], material, name });
}

/** A red square on blue, half as high as the view. */
export function createWorld() {
  const scene = new Scene({ background: '#0000ff' });
  const material = new UnlitMaterial({ color: '#ff0000' });
  const primitive = scene.add(new Primitive(square(material)));
  return { scene, material, primitive, camera: new OrthographicCamera({ height: 2, position: [0, 0, 5] }) };
}

/** Starts a renderer on `#view`, draws a world once, and logs events from then on. It is also `kept.app`. */
export async function startApp(options, world = createWorld()) {
  const renderer = await createRenderer({ target: options?.target ?? view(), ...options });
  const events = [];
  renderer.on('lost', ({ backend }) => events.push(`lost ${backend}`));
  renderer.on('restored', ({ backend }) => events.push(`restored ${backend}`));
  renderer.on('backendchange', ({ from, to, reason }) => events.push(`${reason} from ${from} to ${to}`));
  renderer.on('resize', ({ width, height, pixelRatio }) => events.push(`resize ${width}×${height} at ${pixelRatio}`));
  renderer.on('error', (error) => events.push(`error ${error.code ?? error.message}`));
  const draw = () => renderer.render(world.scene, world.camera);
  draw();
  return (kept.app = { ...world, renderer, events, draw });
}

/** As `startApp`, where the square shows a target. `paint` draws another world into it, and then the screen. */
export async function startStudio(options) {
  const target = new RenderTarget({ name: 'Thumbnail', width: 16, height: 16 });
  const [world, studio] = [createWorld(), createWorld()];
  Object.assign(world.material, { color: '#ffffff', texture: target });
  const app = await startApp(options, world);
  const paint = (color) => {
    studio.material.color = color;
    app.renderer.render([{ scene: studio.scene, camera: studio.camera, target }]);
    app.draw();
  };
  return { ...app, target, studio, paint };
}

/** Animates, with the number of each frame in the background's red and green, in steps of 4. Its blue stays full. */
export function countFrames({ renderer, scene, draw }) {
  const hex = (digit) => (4 * digit).toString(16).padStart(2, '0');
  let frame = 0;
  renderer.start(() => {
    frame++;
    scene.background = `#${hex(frame >> 6)}${hex(frame & 63)}ff`;
    draw();
  });
}

/** Switches four times in mid-animation, and lets each backend draw a few frames. */
export async function switchBackAndForth({ renderer }) {
  const backends = [];
  for (let i = 0; i < 4; i++) {
    await renderer.switchBackend(other(renderer.backend));
    backends.push(renderer.backend);
    for (let frame = 0; frame < 4; frame++) await nextFrame();
  }
  return backends;
}

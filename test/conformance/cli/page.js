/** The command's half that runs in the browser. Everything that it returns is JSON. */
import * as kit from 'diptych/conformance';

let scenes;
let options;

async function loadBackend({ url, file }) {
  const exported = await import(url);
  const isFactory = (value) => typeof value?.name === 'string' && typeof value.create === 'function';
  const factory = [exported.default, ...Object.values(exported)].find(isFactory);
  if (!factory) throw new Error(`${file} exports no backend factory. Export an object with a name and create().`);
  return factory;
}

async function loadScenes({ url, file }) {
  const exported = await import(url);
  if (!Array.isArray(exported.scenes)) throw new Error(`${file} exports no array called "scenes".`);
  return exported.scenes;
}

function findLane(name) {
  const lane = kit.lanes.find((candidate) => candidate.name === name);
  if (!lane) throw new Error(`There is no lane "${name}". Choose from ${kit.lanes.map((one) => one.name).join(', ')}.`);
  return lane;
}

async function screenshot(element, pixelRatio) {
  const { x, y, width, height } = element.getBoundingClientRect();
  const png = await globalThis.takeScreenshot({ x, y, width, height }, pixelRatio);
  return kit.flatten(await createImageBitmap(await (await fetch(`data:image/png;base64,${png}`)).blob()));
}

/** Loads what the run needs, and lists its scenes' names. */
export async function setUp({ laneNames, backends, sceneFiles, models, resilience, edgeTolerant }) {
  const lanes = [...laneNames.map(findLane), ...(await Promise.all(backends.map(loadBackend)))];
  options = { lanes, resilience, edgeTolerant, screenshot };
  scenes = (await Promise.all(sceneFiles.map(loadScenes))).flat();
  scenes.push(...models.map(({ name, url }) => kit.modelScene(name, url)));
  if (!sceneFiles.length && !models.length) scenes = kit.scenes;
  return scenes.map((scene) => scene.name);
}

/** What the first lane draws, for another browser to be compared with. */
export async function drawReference(index) {
  const { failures, pictures } = await kit.runScene(scenes[index], options);
  if (!pictures.length) throw new Error(`The reference browser drew nothing: ${failures[0]}`);
  const { width, height, data } = pictures[0].picture;
  return { label: `chromium ${pictures[0].label}`, width, height, bytes: data.join() };
}

export async function run(index, drawn) {
  const reference = drawn && {
    label: drawn.label,
    picture: { width: drawn.width, height: drawn.height, data: new Uint8ClampedArray(drawn.bytes.split(',')) },
  };
  const { failures, pictures, comparisons } = await kit.runScene(scenes[index], { ...options, reference });
  const encode = ({ picture, ...rest }) => ({ ...rest, png: picture && kit.pictureToUrl(picture) });
  return { failures, pictures: pictures.map(encode), comparisons: comparisons.map(encode) };
}

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join, parse, relative, resolve, sep } from 'node:path';
import { collectErrors, launchBrowser } from './browser.js';
import { startServer } from './server.js';

/**
 * @typedef {object} SuiteOptions
 * @property {'chromium' | 'firefox'} [browser]
 * @property {string} [executable]
 * @property {'software' | 'real'} [gpu]
 * @property {string[]} [lanes]
 * @property {string[]} [backends] Modules that export a backend factory.
 * @property {string[]} [sceneFiles] Modules that export `scenes`. These and `models` replace the built-in scenes.
 * @property {string} [models] A folder of glTF files.
 * @property {'off' | 'once' | 'all'} [resilience]
 * @property {boolean} [againstChromium]
 * @property {number} [timeout] In seconds, for each scene.
 *
 * @typedef {object} Result
 * @property {string} name
 * @property {number} seconds
 * @property {string[]} failures
 * @property {{ label: string, png: string }[]} pictures
 * @property {{ labels: string[], largest: number, strays: number, png?: string }[]} comparisons
 */

const PAGE_MODULE = '/conformance-page.js';
const VIEWPORT = { width: 1024, height: 1024 };

const toUrl = (path) => path.split(sep).map(encodeURIComponent).join('/');

/** Serves a user's module with the files that it may import: the working folder, or its own if it lies outside. */
function mountModule(folders, file) {
  const path = resolve(file);
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) throw new Error(`There is no file "${file}".`);
  const folder = path.startsWith(join(process.cwd(), sep)) ? process.cwd() : parse(path).dir;
  const prefix = Object.keys(folders).find((key) => folders[key] === folder) ?? `/user-${Object.keys(folders).length}/`;
  folders[prefix] = folder;
  return { file, url: prefix + toUrl(relative(folder, path)) };
}

function mountModels(folders, folder) {
  if (!statSync(folder, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`There is no folder "${folder}".`);
  const files = readdirSync(folder, { recursive: true }).filter((file) => /\.(gltf|glb)$/i.test(file)).sort();
  if (!files.length) throw new Error(`There is no .gltf or .glb file under "${folder}".`);
  folders['/models/'] = folder;
  return files.map((file) => ({ name: `models/${file.replaceAll(sep, '/')}`, url: `/models/${toUrl(file)}` }));
}

/** One browser with one page, which is replaced if a scene hangs or crashes it. */
async function openRunner(url, launch, setup, timeout) {
  const browser = await launchBrowser(launch);
  let page;
  let errors;

  const evaluate = (method, ...args) =>
    page.evaluate(async (module, name, values) => (await import(module))[name](...values), PAGE_MODULE, method, args);

  async function takeScreenshot(clip, deviceScaleFactor) {
    if (deviceScaleFactor !== 1) await page.setViewport({ ...VIEWPORT, deviceScaleFactor });
    const png = await page.screenshot({ clip, encoding: 'base64', captureBeyondViewport: false });
    if (deviceScaleFactor !== 1) await page.setViewport({ ...VIEWPORT, deviceScaleFactor: 1 });
    return png;
  }

  async function openPage() {
    page = await browser.newPage();
    errors = collectErrors(page);
    await page.setViewport(VIEWPORT);
    await page.exposeFunction('takeScreenshot', takeScreenshot);
    await page.goto(url);
    const names = await evaluate('setUp', setup);
    errors.length = 0;
    return names;
  }

  async function call(method, ...args) {
    let timer;
    const deadline = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Error(`The scene did not finish in ${timeout} s.`)), timeout * 1000);
    });
    try {
      const value = await Promise.race([evaluate(method, ...args), deadline]);
      return { value, errors: [...new Set(errors.splice(0))] };
    } catch (error) {
      await page.close();
      await openPage();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  try {
    return { browser, names: await openPage(), call };
  } catch (error) {
    await browser.close();
    throw error;
  }
}

/**
 * Opens the suite in a browser. `run` takes one of `names`, and resolves whether or not the scene passes.
 * @param {import('./server.js').Site} library Where `diptych` and its entry points come from.
 * @param {SuiteOptions} options
 */
export async function openSuite(library, options = {}) {
  const { browser = 'chromium', gpu = 'software', executable, timeout = 120, backends = [], sceneFiles = [] } = options;
  const folders = { ...library.folders };
  const setup = {
    laneNames: options.lanes ?? (browser === 'firefox' || backends.length ? ['webgl2'] : ['webgpu', 'webgl2']),
    backends: backends.map((file) => mountModule(folders, file)),
    sceneFiles: sceneFiles.map((file) => mountModule(folders, file)),
    models: options.models ? mountModels(folders, options.models) : [],
    resilience: options.resilience,
    edgeTolerant: gpu === 'real',
  };
  const files = { ...library.files, [PAGE_MODULE]: readFileSync(new URL('page.js', import.meta.url)) };
  const server = await startServer({ imports: library.imports, files, folders });
  const runners = [];

  async function close() {
    server.close();
    await Promise.all(runners.map((runner) => runner.browser.close()));
  }

  try {
    runners.push(await openRunner(server.url, { browser, gpu, executable }, setup, timeout));
    if (options.againstChromium) {
      const plain = { ...setup, laneNames: ['webgl2'], backends: [], resilience: 'off' };
      runners.push(await openRunner(server.url, { gpu }, plain, timeout));
    }
  } catch (error) {
    await close();
    throw error;
  }
  const [tested, reference] = runners;

  /** @returns {Promise<Result>} */
  async function run(name) {
    const index = tested.names.indexOf(name);
    const start = performance.now();
    let outcome;
    try {
      const { value, errors } = await tested.call('run', index, (await reference?.call('drawReference', index))?.value);
      outcome = { ...value, failures: [...value.failures, ...errors] };
    } catch (error) {
      outcome = { failures: [error.message], pictures: [], comparisons: [] };
    }
    return { name, seconds: Math.round(performance.now() - start) / 1000, ...outcome };
  }

  const repeated = tested.names.find((name, index) => tested.names.indexOf(name) !== index);
  if (repeated) {
    await close();
    throw new Error(`Two scenes are called "${repeated}".`);
  }
  return { names: tested.names, browser: tested.browser, run, close };
}

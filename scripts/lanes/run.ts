/** Installs one of the browser lanes, and runs the conformance kit in it on a virtual display. */
import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runCommand } from '../../test/conformance/cli/command';
import { builtLibrary } from '../../test/conformance/cli/library';
import { messageOf } from '../../test/conformance/message';
import { ROOT } from '../build/entry-points.js';
import { bundleSource } from '../build/esbuild-source.js';
import { BROWSER_LANES } from './browsers';

const USAGE = `Usage: npm run test:browser -- LANE [--install] [--built] [options of diptych-conformance]

LANE is one of ${[...BROWSER_LANES.keys()].join(', ')}.
  --install   Only install the browser
  --built     Test the package in dist/, and not the source`;

const OWN_FLAGS = ['--install', '--built'];
const LANE_SCENES = join(ROOT, 'test/lanes');
const ASSETS = resolve(process.env.ASSETS ?? join(ROOT, '../shared/assets'));

/** The options that run the whole suite and the sample models. The scene file tells the scenes where those are. */
function sceneOptions(home: string): string[] {
  if (!existsSync(ASSETS)) throw new Error(`There is no ${ASSETS}. Set ASSETS to a folder that holds gltf/ and hdr/.`);
  const file = join(home, 'scenes.js');
  writeFileSync(file, `import { laneScenes } from ${JSON.stringify(relative(home, join(LANE_SCENES, 'scenes.js')))};
export const scenes = laneScenes(${JSON.stringify(`/files${pathToFileURL(ASSETS).pathname}`)});`);
  return ['--scene-file', file, '--serve', LANE_SCENES, '--serve', ASSETS];
}

/** Keeps all that the browser and its display write inside `home`. */
function onVirtualDisplay(command: readonly string[], home: string): string[] {
  const folders = ['HOME', 'TMPDIR', 'XDG_CACHE_HOME', 'XDG_CONFIG_HOME', 'XDG_DATA_HOME', 'XDG_RUNTIME_DIR'];
  const display = ['xvfb-run', '--auto-servernum', '--server-args=-screen 0 1280x1024x24'];
  return ['env', '--unset=WAYLAND_DISPLAY', ...folders.map((name) => `${name}=${home}`), ...display, ...command];
}

async function runLane([name, ...args]: string[], home: string): Promise<number> {
  const lane = BROWSER_LANES.get(name);
  if (!lane) throw new Error(USAGE);
  const command = lane.prepare(home);
  if (args.includes('--install')) return 0;
  const hasOwnScenes = args.some((arg) => /^--(scene-file|models)\b/.test(arg));
  const options = [
    ...['--gpu', 'software', '--timeout', '600', '--out', `build/${name}`],
    ...lane.options,
    ...(hasOwnScenes ? [] : sceneOptions(home)),
    ...args.filter((arg) => !OWN_FLAGS.includes(arg)),
  ];
  const library = args.includes('--built') ? builtLibrary : bundleSource;
  return runCommand([...options, '--', ...onVirtualDisplay(command, home)], library);
}

const home = mkdtempSync(join(tmpdir(), 'diptych-lane-'));
try {
  process.exitCode = await runLane(process.argv.slice(2), home);
} catch (error) {
  console.error(messageOf(error));
  process.exitCode = 2;
} finally {
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}

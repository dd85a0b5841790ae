/** The ways in which an app reaches a browser. Each takes the app's folder and the names of its scripts. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { ROOT } from '../../scripts/build/entry-points.js';
import { codeBlocks } from '../../scripts/code-blocks.js';
import { startServer } from '../support/server.js';
import { mustRun, tool } from './app.js';

const [{ code: manualPage }] = codeBlocks(readFileSync(join(ROOT, 'docs/frameworks.md'), 'utf8'), 'html');
/** The import map of the manual. */
const PREBUILT = JSON.parse(/"importmap">([^<]*)/.exec(manualPage)[1]).imports;
const MODULES = Object.fromEntries(Object.entries(PREBUILT).map(([name, url]) => [name, url.replace('/browser', '')]));

function writePages(folder, names, { head = '', script = 'type="module"' } = {}) {
  for (const name of names) {
    writeFileSync(join(folder, `${name}.html`), `<!doctype html><link rel="icon" href="data:,">${head}
<div id="view" style="width: 160px; height: 120px"></div><script ${script} src="${name}.js"></script>`);
  }
}

async function viteDevServer(app, names) {
  writePages(app, names);
  const vite = spawn(tool('vite'), ['--host', '127.0.0.1'], { cwd: app });
  const url = await new Promise((resolve, reject) => {
    vite.once('exit', (status) => reject(new Error(`Vite exited with ${status}.`)));
    vite.stdout.on('data', (text) => {
      const address = stripVTControlCharacters(`${text}`).match(/http:\/\/127\.0\.0\.1:\d+/);
      if (address) resolve(address[0]);
    });
  });
  return { url, close: () => void vite.kill() };
}

async function viteBuild(app, names) {
  writePages(app, names);
  const build = { rollupOptions: { input: names.map((name) => `${name}.html`) } };
  writeFileSync(join(app, 'build.config.js'), `export default ${JSON.stringify({ build })};`);
  await mustRun(app, tool('vite'), 'build', '--config', 'build.config.js');
  return startServer({ folders: { '/': join(app, 'dist') } });
}

const webpackBuild = (mode) => async (app, names) => {
  const dist = join(app, 'dist');
  rmSync(dist, { recursive: true, force: true });
  expect(await mustRun(app, 'node', join(ROOT, 'test/package/run-webpack.js'), mode, ...names)).toBe('');
  writePages(dist, names, { script: 'defer' });
  return startServer({ folders: { '/': dist } });
};

async function esbuildBuild(app, names) {
  const options = ['--bundle', '--splitting', '--format=esm', '--minify', '--outdir=bundle', '--log-level=warning'];
  expect(await mustRun(app, tool('esbuild'), ...options, ...names.map((name) => `${name}.js`))).toBe('');
  writePages(join(app, 'bundle'), names);
  return startServer({ folders: { '/': join(app, 'bundle') } });
}

const noBundler = (imports) => (app, names) => {
  writePages(app, names, { head: `<script type="importmap">${JSON.stringify({ imports })}</script>` });
  return startServer({ folders: { '/': app } });
};

/** The library comes from a second port, as it would from a CDN. */
async function anotherOrigin(app, names) {
  const cdn = createServer(async (request, response) => {
    const file = await fetch(site.url + request.url);
    response.writeHead(file.status, { 'access-control-allow-origin': '*', 'content-type': 'text/javascript' });
    response.end(await file.text());
  });
  await once(cdn.listen(0, '127.0.0.1'), 'listening');
  const onCdn = ([name, url]) => [name, new URL(url, `http://127.0.0.1:${cdn.address().port}`)];
  const site = await noBundler(Object.fromEntries(Object.entries(PREBUILT).map(onCdn)))(app, names);
  function close() {
    cdn.close().closeAllConnections();
    site.close();
  }
  return { url: site.url, close };
}

export const HOSTS = {
  "Vite's dev server": viteDevServer,
  'a Vite build': viteBuild,
  'webpack in production mode': webpackBuild('production'),
  'webpack in development mode': webpackBuild('development'),
  'esbuild': esbuildBuild,
  'plain files': noBundler(MODULES),
  'the prebuilt files': noBundler(PREBUILT),
  'the prebuilt files from another origin': anotherOrigin,
};

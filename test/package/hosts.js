/** The ways in which an app reaches a browser. Each takes the app's folder and the names of its scripts. */
import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { startServer } from '../support/server.js';
import { mustRun, tool } from './app.js';

const IMPORTS = {
  'diptych': '/node_modules/diptych/dist/index.js',
  'diptych/gltf': '/node_modules/diptych/dist/gltf.js',
};

function writePages(app, names, head = '') {
  for (const name of names) {
    writeFileSync(join(app, `${name}.html`), `<!doctype html><link rel="icon" href="data:,">${head}
<div id="view" style="width: 160px; height: 120px"></div><script type="module" src="${name}.js"></script>`);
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

function noBundler(app, names) {
  writePages(app, names, `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`);
  return startServer({ folders: { '/': app } });
}

export const HOSTS = { "Vite's dev server": viteDevServer, 'a Vite build': viteBuild, 'plain files': noBundler };

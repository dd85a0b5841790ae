import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const BENCH = fileURLToPath(new URL('..', import.meta.url));

function readManifest(folder) {
  const file = join(BENCH, folder, 'package.json');
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

/** The pinned version of each peer, by package name. */
export const PEERS = readManifest('.').dependencies;

export function installPeers() {
  const isInstalled = ([name, version]) => readManifest(`node_modules/${name}`).version === version;
  if (Object.entries(PEERS).every(isInstalled)) return;
  console.error('Installing the peers.');
  execSync('npm install --no-package-lock --ignore-scripts --no-audit --no-fund', { cwd: BENCH, stdio: [0, 2, 2] });
}

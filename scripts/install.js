/** Installs the dependencies unless the locked versions are there already. It must import none of them. */
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

/** @param {string} file */
const readJson = (file) => (existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {});
const { packages } = readJson('package-lock.json');
/** @param {string} folder */
const isInstalled = (folder) => readJson(`${folder}/package.json`).version === packages[folder].version;

if (!Object.keys(packages[''].devDependencies).every((name) => isInstalled(`node_modules/${name}`))) {
  console.log('Installing the dependencies.');
  execSync('npm ci --include=dev --ignore-scripts --no-audit --no-fund', { stdio: 'inherit' });
}

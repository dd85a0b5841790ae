/** Builds the package unless dist/ is up to date. An install from git runs this twice, to install and then to pack. */
import { execSync } from 'node:child_process';
import { lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';

const NOT_INPUTS = ['.git', 'build', 'dist', 'node_modules'];
/** The types are written last, so a build that failed leaves none. */
const LAST_OUTPUT = 'dist/index.d.ts';

/**
 * A folder's own time counts too, since deleting a file changes nothing else.
 * @param {string} path
 * @param {number} time
 * @returns {boolean}
 */
function changedSince(path, time) {
  const stats = lstatSync(path);
  if (stats.ctimeMs >= time) return true;
  return stats.isDirectory() && readdirSync(path).some((name) => changedSince(join(path, name), time));
}

const builtAt = lstatSync(LAST_OUTPUT, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const inputs = readdirSync('.').filter((name) => !NOT_INPUTS.includes(name));
if (inputs.some((path) => changedSince(path, builtAt))) execSync('npm run build', { stdio: 'inherit' });

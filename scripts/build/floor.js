/** The oldest browsers that the library runs in, from the `browserslist` in package.json. */
import browserslist from 'browserslist';
import { ROOT } from './entry-points.js';

/** Such as `ios_saf 15.0-15.1`. */
const releases = browserslist(undefined, { path: ROOT }).map((release) => release.split(' '));

/** @param {string} browser As browserslist names it. */
function oldestVersion(browser) {
  return Math.min(...releases.filter(([name]) => name === browser).map(([, version]) => parseFloat(version)));
}

/** The oldest version of each browser, by MDN's name for the browser. */
export const FLOOR = {
  chrome: oldestVersion('chrome'),
  firefox: oldestVersion('firefox'),
  safari: oldestVersion('safari'),
  safari_ios: oldestVersion('ios_saf'),
};

/** The same browsers, as esbuild's `target`. */
export const SYNTAX_TARGET = Object.entries(FLOOR).map(([name, version]) => name.replace('safari_', '') + version);

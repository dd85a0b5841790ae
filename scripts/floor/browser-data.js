/** What the floor has and lacks, according to MDN's browser compatibility data. */
import { createRequire } from 'node:module';
import { FLOOR } from '../build/floor.js';

/** @import { BrowserName, CompatData, Identifier, SimpleSupportStatement } from '@mdn/browser-compat-data/types' */

/** @type {CompatData} */
export const MDN = createRequire(import.meta.url)('@mdn/browser-compat-data');

/**
 * @param {SimpleSupportStatement} statement
 * @param {number} version
 */
function covers({ version_added: added, version_removed: removed, flags, prefix, alternative_name: alias }, version) {
  if (flags || prefix || alias) return false;
  // MDN writes `≤15` where it doesn't know the first version, and `false` or `preview` where there is none.
  const numberOf = (/** @type {unknown} */ release) => parseFloat(String(release).replace('≤', ''));
  return numberOf(added) <= version && !(numberOf(removed) <= version);
}

/**
 * The browsers of the floor that lack a feature, such as `safari 15`.
 * @param {Identifier | undefined} feature
 */
export function browsersWithout(feature) {
  const support = feature?.__compat?.support;
  if (!support) return [];
  return Object.entries(FLOOR)
    .filter(([browser, version]) => {
      const statements = [support[/** @type {BrowserName} */ (browser)] ?? []].flat();
      return !statements.some((statement) => covers(statement, version));
    })
    .map(([browser, version]) => `${browser} ${version}`);
}

/** @param {Identifier | undefined} feature */
export const isMissing = (feature) => browsersWithout(feature).length > 0;

/**
 * The features directly beneath one, by name.
 * @param {Identifier} parent
 */
function childrenOf(parent) {
  const entries = Object.entries(parent).filter(([name]) => name !== '__compat');
  return new Map(/** @type {[string, Identifier][]} */ (entries));
}

/** The interfaces of the language and of the web, with the few functions that MDN lists beside them. */
export const INTERFACES = new Map([...childrenOf(MDN.api), ...childrenOf(MDN.javascript.builtins)]);
INTERFACES.set('WebAssembly', MDN.webassembly.api);

/**
 * An interface's member, static or not.
 * @param {string} owner
 * @param {string} name
 * @returns {Identifier | undefined}
 */
export function memberOf(owner, name) {
  const members = INTERFACES.get(owner);
  if (!members) return undefined;
  const key = [name, `${name}_static`].find((each) => Object.hasOwn(members, each));
  return key ? members[key] : undefined;
}

/** For each name of a member, the interfaces that have one. */
export const OWNERS = /** @type {Map<string, string[]>} */ (new Map());
for (const [owner, members] of INTERFACES) {
  for (const name of childrenOf(members).keys()) OWNERS.set(name, [...(OWNERS.get(name) ?? []), owner]);
}

/** CSS properties, by their names in style sheets. */
export const CSS_PROPERTIES = childrenOf(MDN.css.properties);

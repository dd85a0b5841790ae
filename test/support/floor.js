/** Makes a current Chromium look like the oldest supported browsers, as far as script can tell. */
import { createRequire } from 'node:module';
import { FLOOR } from '../../scripts/build/floor.js';

const compatData = createRequire(import.meta.url)('@mdn/browser-compat-data');

function isAtFloor({ __compat: { support } }) {
  return Object.entries(FLOOR).every(([browser, oldest]) =>
    [support[browser]].flat().some(({ version_added: added, version_removed: removed, prefix, flags, ...rest }) => {
      const hasStandardName = !prefix && !flags && !rest.alternative_name;
      const addedBy = parseFloat(`${added}`.replace('≤', ''));
      return hasStandardName && addedBy <= oldest && !(parseFloat(removed) <= oldest);
    }),
  );
}

/** By MDN's data, each global as `[name]`, and each member as `[owner, name]`, that a browser at the floor lacks. */
export function apisPastFloor() {
  const owners = Object.entries({ ...compatData.api, ...compatData.javascript.builtins });
  return owners.flatMap(([owner, feature]) => {
    if (!isAtFloor(feature)) return [[owner]];
    const members = Object.entries(feature).filter(([name, member]) => name !== '__compat' && member.__compat);
    const missing = members.filter(([, member]) => !isAtFloor(member));
    return missing.map(([name]) => [owner, name.replace(/_static$/, '')]);
  });
}

/** Runs in the page, before the library loads. */
export function removeApis(apis) {
  const TypedArray = Object.getPrototypeOf(Int8Array);
  const specialOwners = { TypedArray, Window: window };
  const owners = apis.map(([owner]) => specialOwners[owner] ?? window[owner]);
  apis.forEach(([name, member], i) => {
    if (!member) return Reflect.deleteProperty(window, name);
    for (const holder of [owners[i], owners[i]?.prototype]) if (holder) Reflect.deleteProperty(holder, member);
  });
  // What is left is behaviour with no name of its own: an abort drops its reason, and WebKit fires no font events.
  const { abort } = AbortController.prototype;
  AbortController.prototype.abort = function () {
    abort.call(this);
  };
  document.fonts.addEventListener = () => {};
}

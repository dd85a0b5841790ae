/** Most user agents also name the browsers that they descend from, so the first match wins. */
const BROWSERS: readonly [name: string, pattern: RegExp][] = [
  ['Firefox', /Firefox\/(\d+)/],
  ['Edge', /Edg\/(\d+)/],
  ['Chrome', /Chrome\/(\d+)/],
  // WebKitGTK claims to be Safari too, but not on Apple's systems.
  ['Safari', /Mac OS X.*Version\/(\d+(?:\.\d+)?).*Safari/],
  ['WebKit', /AppleWebKit\/(\d+)/],
];

const SYSTEMS: readonly [name: string, pattern: RegExp][] = [
  ['Android', /Android/],
  ['iOS', /iPhone|iPad/],
  ['ChromeOS', /CrOS/],
  ['Windows', /Windows/],
  ['macOS', /Macintosh/],
  ['Linux', /Linux/],
];

/** Such as `'Firefox 115 on Linux'`. */
export function browserName(userAgent: string): string {
  const system = SYSTEMS.find(([, pattern]) => pattern.test(userAgent));
  const suffix = system ? ` on ${system[0]}` : '';
  for (const [name, pattern] of BROWSERS) {
    const match = pattern.exec(userAgent);
    if (match) return `${name} ${match[1]}${suffix}`;
  }
  return `an unknown browser${suffix}`;
}

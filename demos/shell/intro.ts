import { element } from './element';

const WHAT = ' is a TypeScript renderer that draws the same pixels on WebGPU and WebGL2, and survives a lost device.';

/** What the front page says first. */
export function intro(): HTMLElement {
  const what = element('p', {}, element('strong', {}, 'Diptych'), WHAT);
  const install = element('code', {}, 'npm install git+file:///path/to/your/clone');
  const manual = element('a', { href: 'manual.html' }, 'Read the manual');
  return element('section', { className: 'intro' }, what, install, manual);
}

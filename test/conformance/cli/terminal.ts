/** What the command prints. Much of it comes from the page, so none of it may control the terminal. */
import type { SceneReport } from '../report';

const LOOPBACK = /^http:\/\/(127\.|localhost\b|\[::1\])/;

/** Drops control characters, and indents later lines so that they can't pass for the command's own. */
function plain(text: string): string {
  return text.replace(/(?![\t\n])[\p{Cc}\p{Bidi_Control}]/gu, '').replaceAll('\n', '\n    ');
}

export function print(text: string): void {
  console.log(plain(text));
}

export function printError(text: string): void {
  console.error(`diptych-conformance: ${plain(text)}`);
}

export function printAddresses(origins: readonly string[]): void {
  const remote = origins.filter((origin) => !LOOPBACK.test(origin));
  const shown = remote.length ? remote : origins.slice(0, 1);
  print(`Open ${shown.map((origin) => `${origin}/`).join(' or ')} in the browser to test.`);
  if (remote.length) print('Browsers offer WebGPU over plain HTTP only on loopback, so expect WebGL2 alone there.');
}

export function printProgress(scene: SceneReport, done: number, total: number): void {
  const { name, failures, comparisons, seconds } = scene;
  const difference = comparisons.length ? `${Math.max(...comparisons.map(({ largest }) => largest))}/255, ` : '';
  print(`[${done}/${total}] ${failures.length ? 'FAIL' : 'ok  '} ${name} (${difference}${seconds.toFixed(1)} s)`);
  for (const failure of failures) print(`    ${failure}`);
}

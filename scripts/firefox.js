/** The conformance suite in Firefox, which has WebGL2 only in a window, and so needs a display. */
import { spawnSync } from 'node:child_process';

const options = ['--browser', 'firefox', '--against-chromium', '--timeout', '600', '--out', 'build/firefox'];
const suite = ['scripts/conformance.js', ...options];
const display = process.platform === 'linux' && !process.env.DISPLAY ? ['xvfb-run', '--auto-servernum'] : [];
const [command, ...args] = [...display, process.execPath, '--import', 'tsx', ...suite, ...process.argv.slice(2)];

const { status, error } = spawnSync(command, args, { stdio: 'inherit' });
if (error) console.error(`Firefox needs a display. Set DISPLAY, or install xvfb. (${error.message})`);
process.exitCode = status ?? 2;

import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const BROWSERS = {
  chromium: {
    setting: 'CHROME_PATH',
    commands: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'],
    places: [
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
  },
  firefox: {
    setting: 'FIREFOX_PATH',
    commands: ['firefox', 'firefox-esr'],
    places: ['/Applications/Firefox.app/Contents/MacOS/firefox', 'C:\\Program Files\\Mozilla Firefox\\firefox.exe'],
  },
};

const QUIET_FLAGS = [
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  // Chromium otherwise blocks a site's graphics after a few losses, and the suite causes hundreds.
  '--disable-domain-blocking-for-3d-apis',
];

const GPU_FLAGS = {
  // Without the two Vulkan flags an adapter appears, but its device dies at the first present.
  software: [
    '--enable-unsafe-webgpu',
    '--enable-unsafe-swiftshader',
    '--enable-features=Vulkan',
    '--use-vulkan=swiftshader',
    '--use-webgpu-adapter=swiftshader',
    '--use-angle=swiftshader',
  ],
  real: [
    '--enable-gpu',
    '--enable-unsafe-webgpu',
    '--ignore-gpu-blocklist',
    ...(process.platform === 'linux' ? ['--enable-features=Vulkan', '--use-angle=vulkan'] : []),
  ],
  'no-adapter': ['--enable-unsafe-swiftshader'],
};

async function loadPuppeteer() {
  try {
    return (await import('puppeteer')).default;
  } catch (cause) {
    throw new Error('The suite drives a browser through Puppeteer. Run: npm install --save-dev puppeteer', { cause });
  }
}

/**
 * Looks at the setting, then PATH, then the usual places, then Puppeteer's own download.
 * @param {'chromium' | 'firefox'} browser
 * @returns {Promise<string | undefined>}
 */
export async function findBrowser(browser) {
  const { setting, commands, places } = BROWSERS[browser];
  const chosen = process.env[setting];
  if (chosen && !existsSync(chosen)) throw new Error(`${setting} names "${chosen}", which does not exist.`);
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  const installed = chosen || [...onPath, ...places].find(existsSync);
  if (installed || browser === 'firefox') return installed;
  return [(await loadPuppeteer()).executablePath()].find(existsSync);
}

/**
 * @param {object} [options]
 * @param {'chromium' | 'firefox'} [options.browser]
 * @param {'software' | 'real' | 'no-adapter'} [options.gpu] `'no-adapter'` has WebGL2, and WebGPU with no adapter.
 * @param {string} [options.executable]
 * @param {string[]} [options.args] More flags for the browser.
 * @returns {Promise<import('puppeteer').Browser>}
 */
export async function launchBrowser({ browser = 'chromium', gpu = 'software', executable, args = [] } = {}) {
  const puppeteer = await loadPuppeteer();
  const executablePath = executable ?? (await findBrowser(browser));
  if (!executablePath) throw new Error(`Found no ${browser}. Install it, or set ${BROWSERS[browser].setting}.`);
  const common = { executablePath, timeout: 120_000, protocolTimeout: 600_000 };
  if (browser === 'firefox') {
    // Headless Firefox has no WebGL2 on a machine without a GPU.
    const extraPrefsFirefox = { 'webgl.force-enabled': true };
    return puppeteer.launch({ ...common, browser, headless: false, args, extraPrefsFirefox });
  }
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return puppeteer.launch({ ...common, args: [...QUIET_FLAGS, ...GPU_FLAGS[gpu], ...sandbox, ...args] });
}

/** Chromium logs the graphics APIs' own errors as warnings. */
const API_ERROR = /GL_(INVALID|OUT_OF)|WebGL: INVALID|Too many active WebGL|While (calling|validating|encoding)/;

/**
 * Gathers a page's console errors, uncaught exceptions and unhandled rejections into the array that it returns.
 * @param {import('puppeteer').Page} page
 * @returns {string[]}
 */
export function collectErrors(page) {
  const errors = [];
  page.on('pageerror', (error) => errors.push(`Uncaught: ${error?.message ?? error}`));
  page.on('console', (message) => {
    if (message.type() === 'error' || API_ERROR.test(message.text())) errors.push(`Console: ${message.text()}`);
  });
  return errors;
}

/** Chromium and Firefox under Puppeteer, which adds screenshots and the browser's own log to what a page can see. */
import { existsSync, realpathSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import type { Browser as PuppeteerBrowser, Page, PuppeteerNode } from 'puppeteer';
import type { ScreenshotRequest } from '../page/protocol';
import type { Browser } from './browser';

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

const VIEWPORT = { width: 1024, height: 1024 };

/** Chromium logs the graphics APIs' own errors as warnings. */
const API_ERROR = /GL_(INVALID|OUT_OF)|WebGL: INVALID|Too many active WebGL|While (calling|validating|encoding)/;

export interface LaunchOptions {
  readonly browser?: keyof typeof BROWSERS;
  /** `'no-adapter'` has WebGL2, and WebGPU with no adapter. */
  readonly gpu?: keyof typeof GPU_FLAGS;
  readonly executable?: string;
  /** More flags for the browser. */
  readonly args?: readonly string[];
  /** Whether the caller closes the browser on a signal. Otherwise Puppeteer does, and ends this process too. */
  readonly callerHandlesSignals?: boolean;
}

async function loadPuppeteer(): Promise<PuppeteerNode> {
  try {
    return (await import('puppeteer')).default;
  } catch (cause) {
    const advice = 'Run "npm install --save-dev puppeteer", give a browser command after --, or use --wait.';
    throw new Error(`Puppeteer is not installed. ${advice}`, { cause });
  }
}

/** Looks at the setting, then PATH, then the usual places, then Puppeteer's own download. */
export async function findBrowser(browser: keyof typeof BROWSERS): Promise<string | undefined> {
  const { setting, commands, places } = BROWSERS[browser];
  const chosen = process.env[setting];
  if (chosen && !existsSync(chosen)) throw new Error(`${setting} names "${chosen}", which does not exist.`);
  const folders = (process.env.PATH ?? '').split(delimiter);
  const onPath = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  const installed = chosen || [...onPath, ...places].find(existsSync);
  if (installed || browser === 'firefox') return installed;
  const downloaded = (await loadPuppeteer()).executablePath();
  return existsSync(downloaded) ? downloaded : undefined;
}

/** The manifest of the software Vulkan driver that comes with Chromium. Debian's `chromium` is a script elsewhere. */
export async function findSwiftShader(executable?: string): Promise<string> {
  const program = executable ?? (await findBrowser('chromium'));
  const folders = [...(program ? [dirname(realpathSync(program))] : []), '/usr/lib/chromium'];
  const driver = folders.map((folder) => join(folder, 'vk_swiftshader_icd.json')).find(existsSync);
  if (!driver) throw new Error('Found no SwiftShader beside Chromium. Try --gpu real.');
  return driver;
}

export function chromiumFlags(gpu: keyof typeof GPU_FLAGS): string[] {
  // Chromium's sandbox refuses to run as root.
  const sandbox = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  return [...QUIET_FLAGS, ...GPU_FLAGS[gpu], ...sandbox];
}

export async function launchBrowser(options: LaunchOptions = {}): Promise<PuppeteerBrowser> {
  const { browser = 'chromium', gpu = 'software', executable, args = [], callerHandlesSignals } = options;
  const puppeteer = await loadPuppeteer();
  const executablePath = executable ?? (await findBrowser(browser));
  if (!executablePath) throw new Error(`Found no ${browser}. Install it, or set ${BROWSERS[browser].setting}.`);
  const signals = callerHandlesSignals ? { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false } : {};
  const common = { executablePath, timeout: 120_000, protocolTimeout: 600_000, ...signals };
  if (browser === 'firefox') {
    // Headless Firefox has no WebGL2 on a machine without a GPU.
    const extraPrefsFirefox = { 'webgl.force-enabled': true };
    return puppeteer.launch({ ...common, browser, headless: false, args: [...args], extraPrefsFirefox });
  }
  return puppeteer.launch({ ...common, args: [...chromiumFlags(gpu), ...args] });
}

/** Gathers a page's console errors, uncaught exceptions and unhandled rejections into the array that it returns. */
export function collectErrors(page: Page): string[] {
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(`Uncaught: ${(error as Error | undefined)?.message ?? error}`));
  page.on('console', (message) => {
    if (message.type() === 'error' || API_ERROR.test(message.text())) errors.push(`Console: ${message.text()}`);
  });
  return errors;
}

export class DrivenBrowser implements Browser {
  readonly #options: LaunchOptions;
  #launch?: Promise<PuppeteerBrowser>;
  #page!: Page;
  #errors: string[] = [];

  constructor(options: LaunchOptions) {
    this.#options = options;
  }

  async open(url: string, fail: (error: Error) => void): Promise<void> {
    const launch = launchBrowser(this.#options);
    this.#launch = launch;
    const browser = await launch;
    browser.on('disconnected', () => {
      if (this.#launch === launch) fail(new Error('The browser exited.'));
    });
    this.#page = await browser.newPage();
    this.#errors = collectErrors(this.#page);
    await this.#page.setViewport(VIEWPORT);
    await this.#page.goto(url, { timeout: 0 });
  }

  canRestart(): boolean {
    return true;
  }

  async close(): Promise<void> {
    const launch = this.#launch;
    this.#launch = undefined;
    // `open` has already reported a launch that failed.
    const browser = await launch?.catch(() => undefined);
    await browser?.close();
  }

  async screenshot({ clip, pixelRatio }: ScreenshotRequest): Promise<string> {
    if (pixelRatio !== 1) await this.#page.setViewport({ ...VIEWPORT, deviceScaleFactor: pixelRatio });
    const { x, y, width, height } = clip;
    const options = { clip: { x, y, width, height }, encoding: 'base64', captureBeyondViewport: false } as const;
    const png = await this.#page.screenshot(options);
    if (pixelRatio !== 1) await this.#page.setViewport({ ...VIEWPORT, deviceScaleFactor: 1 });
    return `data:image/png;base64,${png}`;
  }

  async takeErrors(): Promise<string[]> {
    // The log travels apart from the page's answers. A round trip along the same way lets it catch up.
    await this.#page.evaluate('0');
    return this.#errors.splice(0);
  }
}

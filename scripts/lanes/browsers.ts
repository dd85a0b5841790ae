/** The browsers that the fallback is for, and how to start each without a GPU. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { installFromCondaForge, installFromDebian } from './install';

export interface BrowserLane {
  /** The kit's options for this lane. */
  readonly options: readonly string[];
  /** Installs the browser if need be, and returns its command. The browser may write only under `home`. */
  prepare(home: string): string[];
}

type Preferences = Record<string, string | number | boolean>;

/** A display, and Mesa's software rasteriser. */
const DISPLAY_PACKAGES = ['xvfb', 'xauth', 'libgl1', 'libegl1', 'libgles2', 'libgl1-mesa-dri'];
/** conda-forge's Firefox takes these from the system. */
const OLD_FIREFOX_PACKAGES = ['libgtk-3-0', 'libdbus-glib-1-2', 'libasound2', 'libx11-xcb1', 'libxt6', 'libxtst6'];
/** Lavapipe needs newer versions of these than Debian has, and Firefox would otherwise load Debian's first. */
const LAVAPIPE_LIBRARIES = ['libxcb.so.1', 'libxcb-dri3.so.0', 'libxcb-present.so.0', 'libstdc++.so.6'];

const FIREFOX_PREFERENCES: Preferences = {
  'webgl.force-enabled': true,
  // No first-run page, and no question after the kit has restarted a hung browser.
  'browser.aboutwelcome.enabled': false,
  'browser.preonboarding.enabled': false,
  'browser.sessionstore.resume_from_crash': false,
  'browser.shell.checkDefaultBrowser': false,
  'browser.startup.homepage_override.mstone': 'ignore',
  'termsofuse.bypassNotification': true,
  'toolkit.startup.max_resumed_crashes': -1,
  // No background requests. The kit's address is a number, so it needs no name to be looked up.
  'network.dns.disabled': true,
  'app.normandy.enabled': false,
  'app.update.enabled': false,
  'browser.newtabpage.enabled': false,
  'browser.region.network.url': '',
  'browser.safebrowsing.malware.enabled': false,
  'browser.safebrowsing.phishing.enabled': false,
  'datareporting.healthreport.uploadEnabled': false,
  'datareporting.policy.dataSubmissionEnabled': false,
  'dom.push.connection.enabled': false,
  'extensions.update.enabled': false,
  'media.gmp-manager.updateEnabled': false,
  'network.captive-portal-service.enabled': false,
  'network.connectivity-service.enabled': false,
  'network.trr.mode': 5,
  'toolkit.telemetry.enabled': false,
};

function firefoxCommand(program: string, home: string, preferences: Preferences = {}): string[] {
  const profile = join(home, 'profile');
  const lines = Object.entries({ ...FIREFOX_PREFERENCES, ...preferences })
    .map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
  mkdirSync(profile);
  writeFileSync(join(profile, 'user.js'), lines.join(''));
  return ['env', 'MOZ_CRASHREPORTER_DISABLE=1', program, '--no-remote', '--profile', profile];
}

const AGAINST_CHROMIUM = ['--lanes', 'webgl2', '--against-chromium'];

function oldFirefox(version: string): BrowserLane {
  return {
    options: AGAINST_CHROMIUM,
    prepare(home) {
      installFromDebian([...DISPLAY_PACKAGES, ...OLD_FIREFOX_PACKAGES]);
      return firefoxCommand(join(installFromCondaForge('firefox', version), 'bin/FirefoxApp/firefox'), home);
    },
  };
}

const webkit: BrowserLane = {
  options: AGAINST_CHROMIUM,
  prepare() {
    installFromDebian([...DISPLAY_PACKAGES, 'webkit2gtk-driver']);
    const files = execFileSync('dpkg-query', ['--search', 'webkit2gtk-4.1/MiniBrowser'], { encoding: 'utf8' });
    const [program] = /\/\S+MiniBrowser$/m.exec(files)!;
    // On a busy machine, a read-back here has caught one of Mesa's threads halfway through a triangle.
    return ['env', 'LP_NUM_THREADS=0', program, '--features=+AllowWebGLInWorkers'];
  },
};

const firefoxWebgpu: BrowserLane = {
  // On these rasterisers Firefox gains memory mappings with every device, and crashes at Linux's limit of 65,530.
  options: ['--lanes', 'webgpu,webgl2', '--restart-every', '100'],
  prepare(home) {
    installFromDebian([...DISPLAY_PACKAGES, 'firefox-esr', 'libvulkan1']);
    // Debian's own lavapipe is too old for Firefox's WebGPU.
    const lavapipe = installFromCondaForge('mesa-lavapipe', '26.2.3');
    const drivers = join(lavapipe, 'share/vulkan/icd.d');
    return [
      'env',
      `VK_ICD_FILENAMES=${join(drivers, readdirSync(drivers)[0])}`,
      `LD_PRELOAD=${LAVAPIPE_LIBRARIES.map((library) => join(lavapipe, 'lib', library)).join(':')}`,
      ...firefoxCommand('firefox-esr', home, { 'dom.webgpu.enabled': true, 'gfx.webgpu.ignore-blocklist': true }),
    ];
  },
};

export const BROWSER_LANES: ReadonlyMap<string, BrowserLane> = new Map([
  ['firefox-91', oldFirefox('91.13.0esr')],
  ['firefox-115', oldFirefox('115.14.0esr')],
  ['webkit', webkit],
  ['firefox-webgpu', firefoxWebgpu],
]);

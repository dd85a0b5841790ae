/** Makes sure that the tests have a Chrome or Chromium. */
import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findBrowser } from '../test/conformance/cli/puppeteer.ts';

/** @param {string} command */
const run = (command) => execSync(command, { stdio: 'inherit' });

// Ubuntu's package of the same name only points to a snap.
const isDebian = existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'));

if (!(await findBrowser('chromium'))) {
  console.log('Found no Chrome or Chromium in CHROME_PATH or on PATH.');
  if (isDebian && process.getuid?.() === 0) {
    console.log("Installing Debian's chromium package.");
    run('apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends chromium');
  } else {
    console.log("Downloading Chrome into Puppeteer's cache.");
    run('npx puppeteer browsers install chrome');
  }
}

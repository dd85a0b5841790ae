import { mkdtempSync, readdirSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ROOT } from '../../scripts/build/entry-points.js';
import { mustRun } from './app.js';

/** Packs once for all the tests, into a folder that goes when Jest exits. */
export default async function pack() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'diptych-')));
  process.once('exit', () => rmSync(folder, { recursive: true }));
  await mustRun(ROOT, 'npm', 'pack', '--pack-destination', folder);
  process.env.PACKAGE_TEST_FOLDER = folder;
  process.env.PACKAGE_TEST_TARBALL = readdirSync(folder)[0];
}

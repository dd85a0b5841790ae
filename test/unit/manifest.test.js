import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { ENTRY_POINTS, ROOT } from '../../scripts/build/entry-points.js';

const read = (file) => readFileSync(join(ROOT, file), 'utf8');

test('the package exports every entry point', () => {
  const specifiers = Object.keys(JSON.parse(read('package.json')).exports).map((path) => posix.join('diptych', path));
  expect(specifiers.sort()).toEqual([...Object.keys(ENTRY_POINTS), 'diptych/package.json'].sort());
});

test('the lockfile names no registry host', () => {
  expect(read('package-lock.json')).not.toContain('"resolved"');
});

#!/usr/bin/env node
import { readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { fileURLToPath } from 'node:url';
import { runCommand } from './command.js';

const inPackage = (path) => fileURLToPath(new URL(`../../../${path}`, import.meta.url));

/** Serves the built package as it is, with an import map in place of a bundler. */
function builtLibrary() {
  const { exports } = JSON.parse(readFileSync(inPackage('package.json'), 'utf8'));
  const imports = Object.entries(exports)
    .filter(([, files]) => files.default)
    .map(([path, files]) => [posix.join('diptych', path), posix.join('/', files.default)]);
  return { imports: Object.fromEntries(imports), folders: { '/dist/': inPackage('dist') } };
}

process.exitCode = await runCommand(process.argv.slice(2), builtLibrary);

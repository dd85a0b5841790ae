import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { EMSCRIPTEN_BUILDS } from './emscripten-import.js';
import { ROOT } from './entry-points.js';

const PACKAGE_FOLDER = /[^\0]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/;

/** @param {string} folder */
function describePackage(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const licences = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  return { credit: `${name} ${version} (${license})`, folder, licences };
}

/** @param {{ credit: string, folder: string, licences: string[] }} library */
function notice({ credit, folder, licences }) {
  const texts = licences.map((file) => readFileSync(resolve(ROOT, folder, file), 'utf8').trim());
  return [`## ${credit}`, ...texts].join('\n\n');
}

/**
 * A Rollup plugin that writes the licence of every library whose code ends up in the output.
 * @returns {import('rollup').Plugin}
 */
export function notices() {
  return {
    name: 'notices',
    generateBundle(_, bundle) {
      const modules = Object.values(bundle).flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
      const folders = new Set(modules.flatMap((id) => id.match(PACKAGE_FOLDER)?.[0] ?? []));
      const libraries = [...[...folders].sort().map(describePackage), ...Object.values(EMSCRIPTEN_BUILDS)];
      const source = ['# Libraries bundled in vendor/', ...libraries.map(notice)].join('\n\n');
      this.emitFile({ type: 'asset', fileName: 'THIRD-PARTY-NOTICES.md', source: `${source}\n` });
    },
  };
}

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, posix } from 'node:path';

/** Where a page gets `diptych` and its entry points. */
export interface Library {
  /** URL paths by specifier. */
  readonly imports: Readonly<Record<string, string>>;
  /** Contents by URL path. */
  readonly files?: Readonly<Record<string, string | Uint8Array>>;
  /** Folders on disk by URL prefix, such as `/dist/`. */
  readonly folders?: Readonly<Record<string, string>>;
}

/** The built package, as it is. */
export function builtLibrary(): Library {
  const manifest = createRequire(import.meta.url).resolve('diptych/package.json');
  const exports: Record<string, { default?: string }> = JSON.parse(readFileSync(manifest, 'utf8')).exports;
  const imports: Record<string, string> = {};
  for (const [path, files] of Object.entries(exports)) {
    if (files.default) imports[posix.join('diptych', path)] = posix.join('/', files.default);
  }
  return { imports, folders: { '/dist/': join(dirname(manifest), 'dist') } };
}

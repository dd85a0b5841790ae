/// <reference types="node" />
import { readdirSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';

/** One model, and where its picture goes. */
export interface Job {
  readonly model: string;
  readonly png: string;
}

const MODEL = /\.gl(b|tf)$/i;
/** Hidden files and folders, and what macOS leaves in an archive. */
const HIDDEN = /(^|[\\/])(\.|__MACOSX)/;

/** A folder's pictures keep its layout. */
export function listJobs(input: string, out: string | undefined): Job[] {
  const facts = statSync(input, { throwIfNoEntry: false });
  if (!facts) throw new Error(`There is no file or folder "${input}".`);
  if (!facts.isDirectory()) return [{ model: input, png: pngFor(input, out) }];
  if (out && /\.png$/i.test(out)) throw new Error(`For a folder of models, --out is a folder too, not "${out}".`);

  const isModel = (path: string): boolean =>
    MODEL.test(path) && !HIDDEN.test(path) && !statSync(join(input, path), { throwIfNoEntry: false })?.isDirectory();
  const paths = readdirSync(input, { recursive: true, encoding: 'utf8' }).filter(isModel).sort();
  if (!paths.length) throw new Error(`There is no .glb or .gltf file under "${input}".`);
  const stems = paths.map((path) => path.replace(MODEL, '').toLowerCase());
  return paths.map((path, i) => {
    // Where chair.glb lies beside chair.gltf, neither picture may replace the other.
    const isShared = stems.indexOf(stems[i]) !== stems.lastIndexOf(stems[i]);
    const name = isShared ? path : path.replace(MODEL, '');
    return { model: join(input, path), png: join(out ?? 'renders', `${name}.png`) };
  });
}

function pngFor(model: string, out: string | undefined): string {
  const name = `${basename(model).replace(MODEL, '')}.png`;
  if (out === undefined) return name;
  if (/[\\/]$/.test(out) || statSync(out, { throwIfNoEntry: false })?.isDirectory()) return join(out, name);
  if (/\.png$/i.test(out) && resolve(out) !== resolve(model)) return out;
  throw new Error(`--out is a .png file or a folder, not "${out}".`);
}

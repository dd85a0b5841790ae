import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { basename, dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { UserModule } from '../page/protocol';
import type { Library } from './library';
import { linkModule, modelReferences, type LinkedModule } from './references';

/** A user's file is served under its whole path, so that relative URLs mean in the page what they mean on disk. */
const USER_PREFIX = '/files';
const MODULE = /\.m?js$/i;
const MODEL = /\.(gltf|glb)$/i;

const isFile = (path: string): boolean => existsSync(path) && statSync(path).isFile();
const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory();
const urlOf = (file: string): string => USER_PREFIX + pathToFileURL(file).pathname;
const withSlashes = (path: string): string => path.replaceAll(sep, '/');

/** Whether a path lies under a folder with no dotfile on the way. A path outside starts with "..", so one test does. */
function isVisibleUnder(folder: string, path: string): boolean {
  const route = relative(folder, path);
  return !isAbsolute(route) && !route.split(sep).some((name) => name.startsWith('.'));
}

/** Whether a file is visible under a folder both as it is named and once symbolic links are followed. */
function belongsTo(folder: string, file: string): boolean {
  return isVisibleUnder(folder, file) && isFile(file) && isVisibleUnder(realpathSync(folder), realpathSync(file));
}

/** Every entry under a folder that is not a folder or hidden. Links to folders are not followed. */
function listFiles(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .flatMap((entry) => (entry.isDirectory() ? listFiles(join(folder, entry.name)) : [join(folder, entry.name)]));
}

/** Each glTF file under a folder, with the name of its scene. */
export function listModels(folder: string): { name: string; file: string }[] {
  if (!isFolder(folder)) throw new Error(`There is no folder "${folder}".`);
  const root = resolve(folder);
  const files = listFiles(root).filter((file) => MODEL.test(file)).sort();
  if (!files.length) throw new Error(`There is no .gltf or .glb file under "${folder}".`);
  return files.map((file) => ({ name: `models/${withSlashes(relative(root, file))}`, file }));
}

/** The file that a URL in another file names, unless it names something else, such as a `data:` URL does. */
function resolveReference(reference: string, from: string): string | undefined {
  try {
    return fileURLToPath(new URL(reference, pathToFileURL(from)));
  } catch {
    return undefined;
  }
}

/** The files that a run needs, listed before it starts. A request only looks in this list, and never forms a path. */
export class ServedFiles {
  readonly #imports: Library['imports'];
  /** By decoded URL path. */
  readonly #readers = new Map<string, () => Promise<string | Uint8Array>>();
  readonly #followed = new Set<string>();

  constructor({ imports, files = {}, folders = {} }: Library) {
    this.#imports = imports;
    for (const [path, contents] of Object.entries(files)) this.#readers.set(path, async () => contents);
    for (const [prefix, folder] of Object.entries(folders)) {
      for (const file of listFiles(folder)) {
        this.#readers.set(prefix + withSlashes(relative(folder, file)), () => readFile(file));
      }
    }
  }

  /** Resolves with nothing if the run doesn't need the file. */
  async read(path: string): Promise<string | Uint8Array | undefined> {
    return this.#readers.get(path)?.();
  }

  /** Adds a module and what it names, within the working folder, or within its own if it lies elsewhere. */
  addModule(file: string): UserModule {
    const path = this.#chosenFile(file);
    const folder = belongsTo(process.cwd(), path) ? process.cwd() : dirname(path);
    this.#follow(path, folder);
    return { file, url: urlOf(path) };
  }

  /** Adds each model under a folder, with the buffers and images that it names there. */
  addModels(folder: string): { name: string; url: string }[] {
    const models = listModels(folder);
    for (const { file } of models) this.#follow(file, resolve(folder));
    return models.map(({ name, file }) => ({ name, url: urlOf(file) }));
  }

  /** Adds a file, or all that is visible in a folder, that the user asked for. */
  addPath(path: string): void {
    const root = resolve(path);
    const files = isFolder(root) ? listFiles(root).filter((file) => belongsTo(root, file)) : [this.#chosenFile(path)];
    for (const file of files) this.#add(file);
  }

  /** Says why a request found nothing, if it was for a user's file. */
  explainRefusal(path: string): string | undefined {
    if (!path.startsWith(`${USER_PREFIX}/`)) return undefined;
    const file = path.slice(USER_PREFIX.length);
    return `The page asked for ${file}, which is not served. If it exists and is no dotfile, add it with --serve.`;
  }

  #chosenFile(file: string): string {
    if (!isFile(file)) throw new Error(`There is no file "${file}".`);
    const isHidden = [file, realpathSync(file)].some((path) => basename(path).startsWith('.'));
    if (isHidden) throw new Error(`"${file}" is a dotfile or a link to one, and those are never served.`);
    // A link that leads out of its folder is served where it really is, beside the files that it names.
    return belongsTo(dirname(resolve(file)), resolve(file)) ? resolve(file) : realpathSync(file);
  }

  #add(file: string): void {
    const read = MODULE.test(file) ? async () => this.#link(file).source : () => readFile(file);
    this.#readers.set(decodeURIComponent(urlOf(file)), read);
  }

  #link(file: string): LinkedModule {
    const source = readFileSync(file, 'utf8');
    try {
      return linkModule(source, this.#imports);
    } catch {
      // The browser describes a syntax error better than the lexer does.
      return { source, references: [], unresolved: [] };
    }
  }

  #referencesOf(file: string): readonly string[] {
    if (MODEL.test(file)) return modelReferences(readFileSync(file));
    if (!MODULE.test(file)) return [];
    const { references, unresolved: [specifier] } = this.#link(file);
    if (!specifier) return references;
    const advice = "A module may import only diptych's entry points and relative files, so bundle the rest in.";
    throw new Error(`${relative('.', file)} imports "${specifier}". ${advice}`);
  }

  #follow(file: string, folder: string): void {
    if (this.#followed.has(file) || !belongsTo(folder, file)) return;
    this.#followed.add(file);
    this.#add(file);
    for (const reference of this.#referencesOf(file)) {
      const named = resolveReference(reference, file);
      if (named) this.#follow(named, folder);
    }
  }
}

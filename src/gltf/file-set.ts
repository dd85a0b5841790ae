import { DiptychError } from '../backend/error';

export type FileContent = Blob | ArrayBuffer | ArrayBufferView;

const MODEL_NAME = /\.(gltf|glb)$/i;
/** Archives made on macOS hold a "._" twin of every file. */
const RESOURCE_FORK = /(^|\/)\._[^/]*$/;

/** Files that were handed over together, found by the paths that a model gives for them. */
export class FileSet {
  readonly #contents: Map<string, FileContent>;
  /** Each path, topmost first, with its steps as they are compared. */
  readonly #paths: { path: string; steps: string[] }[];

  constructor(entries: [string, FileContent][]) {
    this.#contents = new Map(entries);
    this.#paths = [...this.#contents.keys()]
      .map((path) => ({ path, steps: stepsOf(path) }))
      .sort((a, b) => a.steps.length - b.steps.length || (a.path < b.path ? -1 : 1));
  }

  get(path: string): FileContent {
    return this.#contents.get(path)!;
  }

  /** Topmost first. A file that is alone is taken for a model, whatever its name. */
  listModels(): string[] {
    const paths = this.#paths.map(({ path }) => path);
    return paths.filter((path) => paths.length === 1 || (MODEL_NAME.test(path) && !RESOURCE_FORK.test(path)));
  }

  findModel(wanted?: string): string {
    const found = wanted === undefined ? this.listModels()[0] : this.#closest(wanted);
    if (found !== undefined) return found;
    const missing = wanted === undefined ? 'a .gltf or .glb file' : `"${wanted}"`;
    throw new DiptychError(
      'missing-file',
      `None of the ${this.#paths.length} files is ${missing}. Add the model's own file.`,
    );
  }

  findSideFile(uri: string, modelPath: string): string | undefined {
    const folder = modelPath.slice(0, modelPath.lastIndexOf('/') + 1);
    return this.#closest(folder + unescapeUri(uri)) ?? this.#closest(folder + uri);
  }

  /** Finds the path with the longest matching end, since a file input omits folders. It ignores case, as disks may. */
  #closest(wanted: string): string | undefined {
    if (this.#contents.has(wanted)) return wanted;
    const tail = stepsOf(wanted);
    let best: string | undefined;
    let bestLength = 0;
    for (const { path, steps } of this.#paths) {
      let length = 0;
      while (length < tail.length && steps[steps.length - 1 - length] === tail[tail.length - 1 - length]) length++;
      if (length > bestLength) [best, bestLength] = [path, length];
    }
    return best;
  }
}

function stepsOf(path: string): string[] {
  const steps: string[] = [];
  for (const step of path.normalize().toLowerCase().split(/[/\\]/)) {
    if (step === '..') steps.pop();
    else if (step && step !== '.') steps.push(step);
  }
  return steps;
}

/** Unlike `decodeURIComponent`, it leaves a bare percent sign as it is. */
function unescapeUri(uri: string): string {
  return uri.replace(/(%[\da-f]{2})+/gi, (run) =>
    new TextDecoder().decode(Uint8Array.from(run.slice(1).split('%'), (pair) => parseInt(pair, 16))),
  );
}

/** Every file of a drop by its path, with folders opened. */
export async function filesOfDrop(drop: DataTransfer): Promise<[string, File][]> {
  const items = [...drop.items].filter((item) => item.kind === 'file');
  const lists = items.map((item) => {
    const entry = item.webkitGetAsEntry();
    const file = item.getAsFile();
    return entry?.isDirectory ? filesOfEntry(entry) : file ? [[file.name, file] as [string, File]] : [];
  });
  return (await Promise.all(lists)).flat();
}

async function filesOfEntry(entry: FileSystemEntry): Promise<[string, File][]> {
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    return [[entry.fullPath.slice(1), file]];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const children: FileSystemEntry[] = [];
  // A folder is listed in batches, and an empty one ends the list.
  for (let known = -1; known < children.length;) {
    known = children.length;
    children.push(...(await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject))));
  }
  return (await Promise.all(children.map(filesOfEntry))).flat();
}

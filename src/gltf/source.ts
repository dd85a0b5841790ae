import { fetchBytes, shortUrl, type Progress } from '../assets/fetch-bytes';
import { host } from '../base/host';
import { isBlob, isUrl, kindOf } from '../base/kind';
import { pageUrl, parseUrl } from '../base/url';
import { invalid } from '../math/checks';
import { glbLength } from './container';
import { FileSet, filesOfDrop, type FileContent } from './file-set';
import type { LoadJob } from './load-job';

/** A URL, the bytes of one file, the files from an input or a drop, or the contents of files by path. */
export type GltfSource =
  | string
  | URL
  | FileContent
  | DataTransfer
  | Iterable<File>
  | ReadonlyMap<string, FileContent>
  | Readonly<Record<string, FileContent>>;

export interface SourceOptions {
  /** What the paths of side files are relative to. Default: the model's own URL, if it has one. */
  baseUrl?: string | URL;
  /** Which of several files is the model, by its path or its name. Default: the topmost `.gltf` or `.glb`. */
  main?: string;
}

export type Bytes = Uint8Array<ArrayBuffer>;

type OnProgress = (progress: Progress) => void;

/** A model's own file, and the way to those that it refers to. */
export interface OpenSource {
  readonly bytes: Bytes;
  /** Gives nothing if there is nowhere to look for the file. */
  findSideFile(uri: string): SideFile | undefined;
  /** The end of a sentence about the files for which there is nowhere to look. */
  whyMissing(names: readonly string[]): string;
}

export interface SideFile {
  /** In bytes, where that is known without reading. */
  readonly size?: number;
  read(onProgress: OnProgress): Promise<Bytes>;
}

/** A `.gltf` file of up to this size is a small part of its model, and soon tells the size of the rest. */
const SHORT_JSON = 2 ** 20;

export function openSource(source: GltfSource, options: SourceOptions, job: LoadJob): Promise<OpenSource> {
  return isUrl(source) ? openUrl(source, options, job) : openFiles(source, options, job);
}

async function openUrl(url: string | URL, { baseUrl = url }: SourceOptions, job: LoadJob): Promise<OpenSource> {
  job.name = shortUrl(url);
  const isGlb = /\.glb($|[?#])/i.test(job.name);
  const bytes = await download(url, job, ({ loaded, total }) => {
    // The last report waits for the JSON, which may name side files.
    if (loaded !== total && (isGlb || (total ?? loaded) > SHORT_JSON)) job.report({ loaded, total });
  });
  return {
    bytes,
    findSideFile: (uri) => sideFileAt(uri, baseUrl, job),
    whyMissing: () => `which can't be found from "${shortUrl(baseUrl)}". Give baseUrl`,
  };
}

async function openFiles(
  source: Exclude<GltfSource, string | URL>,
  { baseUrl, main }: SourceOptions,
  job: LoadJob,
): Promise<OpenSource> {
  const files = new FileSet(await listFiles(source));
  job.name = files.findModel(main);
  const [, second, ...rest] = files.listModels();
  if (second !== undefined && main === undefined) {
    const others = rest.length ? `"${second}" and ${rest.length} more are` : `"${second}" is`;
    job.warnings.add(`The files hold several models. "${job.name}" is loaded, and ${others} left out.`);
  }
  return {
    bytes: await read(files.get(job.name), job.name, job),
    findSideFile(uri) {
      const path = files.findSideFile(uri, job.name);
      if (path !== undefined) return { size: sizeOf(files.get(path)), read: () => read(files.get(path), path, job) };
      // Files from a person's disk reach the network only where the app has said so.
      return baseUrl ? sideFileAt(uri, baseUrl, job) : undefined;
    },
    whyMissing({ length }) {
      const [verb, pronoun] = length > 1 ? ['are', 'them'] : ['is', 'it'];
      return `which ${verb} not among the files. Add ${pronoun}, or give the whole folder`;
    },
  };
}

/** A drop's files can be reached only during its event, so nothing may be awaited before this is called. */
function listFiles(
  source: Exclude<GltfSource, string | URL>,
): Promise<[string, FileContent][]> | [string, FileContent][] {
  if (isContent(source)) return [[(source as File).name ?? 'the bytes given', source]];
  if (typeof source === 'object' && source) {
    if ('dropEffect' in source) return filesOfDrop(source as DataTransfer);
    const items = Symbol.iterator in source ? [...source] : Object.entries(source);
    const entries = items.map((item) => (Array.isArray(item) ? item : [item?.webkitRelativePath || item?.name, item]));
    if (entries.every(([path, content]) => typeof path === 'string' && isContent(content))) {
      return entries as [string, FileContent][];
    }
  }
  throw invalid('loadGltf', 'the source', source, 'a URL, bytes, files, a DataTransfer, or contents by path');
}

function isContent(value: unknown): value is FileContent {
  return isBlob(value) || ArrayBuffer.isView(value) || kindOf(value) === 'ArrayBuffer';
}

function sizeOf(content: FileContent): number {
  return isBlob(content) ? content.size : content.byteLength;
}

async function read(content: FileContent, path: string, job: LoadJob): Promise<Bytes> {
  job.claim(sizeOf(content), `"${path}"`);
  // A copy, since the caller may reuse its buffer, and the parser needs one that is aligned and not shared.
  // A blob is wrapped too, since one from another window would give that window's kind of buffer.
  const buffer = await new Blob([content as BlobPart]).arrayBuffer().catch((cause) => {
    throw job.fault('missing-file', `"${path}" can't be read. It may have moved: choose it again`, { cause });
  });
  return new Uint8Array(buffer);
}

function download(url: string | URL, job: LoadJob, report: OnProgress): Promise<Bytes> {
  let claimed = 0;
  const onProgress = (progress: Progress): void => {
    const size = Math.max(progress.total ?? 0, progress.loaded, claimed);
    job.claim(size - claimed, `"${shortUrl(url)}"`);
    claimed = size;
    report(progress);
  };
  return fetchBytes(url, { signal: job.signal, onProgress, maxBytes: Infinity, lengthFrom: glbLength });
}

function sideFileAt(uri: string, base: string | URL, job: LoadJob): SideFile | undefined {
  // Exporters write file names such as "Material #2 50%.png" as they are.
  const escaped = uri.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent).replaceAll('\\', '/');
  const from = host.locate?.(base) ?? parseUrl(base, pageUrl());
  const url = parseUrl(escaped, from);
  // In Node, a model from a server must not read this machine's files, nor one from a disk make requests.
  if (!url || (host.locate && (url.protocol === 'file:') !== (from?.protocol === 'file:'))) return undefined;
  return { read: (onProgress) => download(url, job, onProgress) };
}

import { fetchBytes, shortUrl, type Progress } from '../assets/fetch-bytes';
import { isBlob, isUrl, kindOf } from '../base/kind';
import { pageUrl, parseUrl } from '../base/url';
import { invalid } from '../math/checks';
import { FileSet, filesOfDrop, type FileContent } from './file-set';
import type { ByteCount, LoadJob } from './load-job';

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

/** A model's own file, and the way to those that it refers to. */
export interface OpenSource {
  readonly bytes: Bytes;
  readSideFile(uri: string, count: ByteCount): Promise<Bytes>;
}

export async function openSource(source: GltfSource, options: SourceOptions, job: LoadJob): Promise<OpenSource> {
  const main = job.track();
  if (isUrl(source)) {
    job.name = shortUrl(source);
    // Only a .glb file's length is the total for progress, since a .gltf file has side files.
    const isWhole = /\.glb($|[?#])/i.test(job.name);
    const bytes = await download(source, job, main, isWhole);
    main.loaded = main.total = bytes.length;
    return { bytes, readSideFile: (uri, count) => downloadSideFile(uri, options.baseUrl ?? source, job, count) };
  }

  const files = new FileSet(await listFiles(source));
  job.name = files.findModel(options.main);
  const bytes = await read(files.get(job.name), job.name, job);
  main.loaded = main.total = bytes.length;
  return {
    bytes,
    async readSideFile(uri, count) {
      const path = files.findSideFile(uri, job.name);
      if (path !== undefined) return read(files.get(path), path, job);
      // Files from a person's disk reach the network only where the app has said so.
      if (options.baseUrl) return downloadSideFile(uri, options.baseUrl, job, count);
      throw job.fault(
        'missing-file',
        `it needs "${uri}", which is not among the files. Add it, or give the whole folder`,
      );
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

async function read(content: FileContent, path: string, job: LoadJob): Promise<Bytes> {
  job.claim(isBlob(content) ? content.size : content.byteLength, `"${path}"`);
  // A copy, since the caller may reuse its buffer, and the parser needs one that is aligned and not shared.
  // A blob is wrapped too, since one from another window would give that window's kind of buffer.
  const buffer = await new Blob([content as BlobPart]).arrayBuffer().catch((cause) => {
    throw job.fault('missing-file', `"${path}" can't be read. It may have moved: choose it again`, { cause });
  });
  return new Uint8Array(buffer);
}

async function download(url: string | URL, job: LoadJob, count: ByteCount, trustTotal = true): Promise<Bytes> {
  let claimed = 0;
  const onProgress = (progress: Progress): void => {
    const size = Math.max(progress.total ?? 0, progress.loaded, claimed);
    job.claim(size - claimed, `"${shortUrl(url)}"`);
    claimed = size;
    count.loaded = progress.loaded;
    if (trustTotal) count.total = progress.total ?? count.total;
    job.reportProgress();
  };
  return fetchBytes(url, { signal: job.signal, onProgress, maxBytes: Infinity });
}

function downloadSideFile(uri: string, base: string | URL, job: LoadJob, count: ByteCount): Promise<Bytes> {
  // Exporters write file names such as "Material #2 50%.png" as they are.
  const escaped = uri.replace(/#|%(?![\da-f]{2})/gi, encodeURIComponent).replaceAll('\\', '/');
  const baseUrl = parseUrl(base, pageUrl());
  const url = parseUrl(escaped, baseUrl);
  if (url) return download(url, job, count);
  throw job.fault('missing-file', `it needs "${uri}", which can't be found from "${shortUrl(base)}". Give baseUrl`);
}

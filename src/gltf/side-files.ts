/** Reads the buffers and images that a model refers to by URI. */
import { BufferUtils, type GLTF } from '@gltf-transform/core';
import { DiptychError } from '../backend/error';
import { extensionOf, MESHOPT } from './extensions';
import type { LoadJob } from './load-job';
import { sumProgress, type ByteCount } from './progress';
import type { Bytes, OpenSource, SideFile } from './source';
import { keepUsedImages } from './used-images';

/** The codes of the errors that mean that a file isn't there. */
const ABSENT = ['missing-file', 'fetch-failed', 'html-response'];
/** A download that gets this far is the file, and not a page that the server sent in its place. */
const LONGEST_ERROR_PAGE = 2 ** 18;
/** In milliseconds: how long a load that has already failed waits to hear of one more file. */
const PATIENCE = 3000;

interface Reading extends ByteCount {
  readonly uri: string;
  readonly file: SideFile;
  /** Why the file isn't there. */
  absence?: DiptychError;
}

/** Gives their contents by URI. It skips fallback buffers, and images that no material shows. */
export async function readSideFiles(
  json: GLTF.IGLTF,
  source: OpenSource,
  job: LoadJob,
): Promise<Record<string, Bytes>> {
  const resources: Record<string, Bytes> = Object.create(null);
  const readings: Reading[] = [];
  const missing = [];
  for (const [uri, stated] of await statedSizes(json)) {
    if (uri.startsWith('data:')) {
      await job.pause();
      job.claim(0.75 * uri.length, 'a data URI');
      resources[uri] = BufferUtils.createBufferFromDataURI(uri);
      continue;
    }
    const file = source.findSideFile(uri);
    if (file) readings.push({ uri, file, loaded: 0, total: file.size ?? stated });
    else missing.push(`"${uri}"`);
  }
  if (missing.length) throw job.fault('missing-file', `it needs ${listOf(missing)}, ${source.whyMissing(missing)}`);

  const own = { loaded: source.bytes.length, total: source.bytes.length };
  const report = (): void => job.report(sumProgress([own, ...readings]));
  report();
  const contents = await readAll(readings, report, job);
  for (const [index, { uri }] of readings.entries()) resources[uri] = contents[index];
  return resources;
}

/** Each URI that is needed, with the size that the JSON gives for it. */
async function statedSizes(json: GLTF.IGLTF): Promise<Map<string, number | undefined>> {
  const { buffers = [], bufferViews = [] } = json;
  const sizes = new Map<string, number | undefined>();
  for (const view of bufferViews) {
    const { uri, byteLength } = buffers[(extensionOf<GLTF.IBufferView>(view, MESHOPT) ?? view).buffer];
    if (uri) sizes.set(uri, Number.isSafeInteger(byteLength) ? byteLength : undefined);
  }
  for (const uri of await keepUsedImages(json)) sizes.set(uri, undefined);
  return sizes;
}

/** Once one file proves absent, the others are read only as far as it takes to learn whether they are there. */
async function readAll(readings: Reading[], report: () => void, job: LoadJob): Promise<Bytes[]> {
  const verdicts: Promise<void>[] = [];
  let hasFailed = false;

  async function read(reading: Reading): Promise<Bytes> {
    let settle!: () => void;
    verdicts.push(new Promise((resolve) => (settle = resolve)));
    try {
      const bytes = await reading.file.read(({ loaded, total = reading.total }) => {
        if (loaded > LONGEST_ERROR_PAGE) {
          settle();
          // Throwing ends the download, which frees its connection for a request that has yet to be sent.
          if (hasFailed) throw new Error('The load has failed.');
        }
        Object.assign(reading, { loaded, total });
        if (!hasFailed) report();
      });
      reading.loaded = reading.total = bytes.length;
      if (!hasFailed) report();
      return bytes;
    } catch (error) {
      if (error instanceof DiptychError && ABSENT.includes(error.code)) reading.absence = error;
      throw error;
    } finally {
      settle();
    }
  }

  try {
    return await Promise.all(readings.map(read));
  } catch (error) {
    hasFailed = true;
    if (!readings.some(({ absence }) => absence === error)) throw error;
    for (const verdict of verdicts) if (!(await settlesInTime(verdict))) break;
    throw combine(readings.flatMap(({ absence }) => absence ?? []), job);
  }
}

function settlesInTime(work: Promise<void>): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, PATIENCE, false);
    void work.then(() => {
      clearTimeout(timer);
      resolve(true);
    });
  });
}

function combine(errors: DiptychError[], job: LoadJob): DiptychError {
  const [first] = errors;
  if (errors.length === 1) return first;
  const summary = job.fault(first.code, `${errors.length} of its side files can't be read`);
  return new DiptychError(first.code, [summary, ...errors].map(({ message }) => message).join('\n'), { cause: first });
}

function listOf(names: string[]): string {
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names[names.length - 1]}` : names[0];
}

import { BufferUtils, GLB_BUFFER, Logger, WebIO, type Document, type GLTF } from '@gltf-transform/core';
import { throwIfAborted } from '../backend/abort';
import { checkHierarchy, checkReferences } from './check-references';
import { checkRanges, claimDraco, claimUnpacked } from './check-sizes';
import { readContainer } from './container';
import { geometryDecoders } from './decoders';
import { checkExtensions, extensionOf, EXTENSIONS, MESHOPT } from './extensions';
import type { LoadJob } from './load-job';
import { repair, usedImages } from './repair';
import { repairValues } from './repair-values';
import type { Bytes, OpenSource } from './source';

/** A file as glTF Transform has parsed it. The document's lists are in the order of the JSON's. */
export interface ParsedFile {
  readonly document: Document;
  readonly json: GLTF.IGLTF;
  readonly ignoredExtensions: string[];
}

export async function readDocument(source: OpenSource, job: LoadJob): Promise<ParsedFile> {
  const { json, binary = new Uint8Array(0) } = readContainer(source.bytes, job);
  const ignoredExtensions = checkExtensions(json, job);
  checkReferences(json, job);
  repair(json, checkHierarchy(json, job));
  repairValues(json);
  claimUnpacked(json, job);

  const [resources, decoders] = await Promise.all([readSideFiles(json, source, job), geometryDecoders(json, job)]);
  throwIfAborted(job.signal);
  resources[GLB_BUFFER] = binary;
  const buffers = json.buffers?.map(({ uri }) => resources[uri || GLB_BUFFER]) ?? [];
  checkRanges(json, buffers, job);
  claimDraco(json, buffers, job);

  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const document = await io.registerExtensions(EXTENSIONS).registerDependencies(decoders).readJSON({ json, resources });
  return { document, json, ignoredExtensions };
}

/** Reads the side files, by URI. It skips fallbacks, and images that only ignored extensions use. */
async function readSideFiles(json: GLTF.IGLTF, source: OpenSource, job: LoadJob): Promise<Record<string, Bytes>> {
  const { buffers = [], bufferViews = [], images = [] } = json;
  const lengths = new Map<string | undefined, number | undefined>();
  for (const image of usedImages(json)) lengths.set(images[image].uri, undefined);
  for (const view of bufferViews) {
    const { uri, byteLength } = buffers[(extensionOf<GLTF.IBufferView>(view, MESHOPT) ?? view).buffer];
    lengths.set(uri, byteLength);
  }

  const resources: Record<string, Bytes> = Object.create(null);
  const sideFiles = [];
  for (const [uri, length] of lengths) {
    if (uri?.startsWith('data:')) {
      job.claim(0.75 * uri.length, 'a data URI');
      resources[uri] = BufferUtils.createBufferFromDataURI(uri);
    } else if (uri) {
      sideFiles.push({ uri, count: job.track(length) });
    }
  }
  job.reportProgress();
  await Promise.all(
    sideFiles.map(async ({ uri, count }) => {
      resources[uri] = await source.readSideFile(uri, count);
      count.loaded = count.total = resources[uri].length;
      job.reportProgress();
    }),
  );
  return resources;
}

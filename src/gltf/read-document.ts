import { GLB_BUFFER, type Document, type GLTF } from '@gltf-transform/core';
import { checkHierarchy, checkReferences } from './check-references';
import { checkRanges, claimUnpacked } from './check-sizes';
import { readContainer } from './container';
import { checkExtensions } from './extensions';
import type { LoadJob } from './load-job';
import { PackedFile } from './packed-file';
import { parse } from './parse';
import { addPointedExtensions } from './pointers';
import { repair } from './repair';
import { repairValues } from './repair-values';
import { readSideFiles } from './side-files';
import type { OpenSource } from './source';
import { prepareUnpacking } from './unpack';

/** A file as glTF Transform has parsed it. The document's lists are in the order of the JSON's. */
export interface ParsedFile {
  readonly document: Document;
  readonly json: GLTF.IGLTF;
  readonly ignoredExtensions: string[];
}

export async function readDocument(source: OpenSource, job: LoadJob): Promise<ParsedFile> {
  await job.pause();
  const { json, binary = new Uint8Array(0) } = readContainer(source.bytes, job);
  await job.pause();
  const ignoredExtensions = checkExtensions(json, job);
  checkReferences(json, job);
  await job.pause();
  repair(json, checkHierarchy(json, job));
  repairValues(json);
  addPointedExtensions(json);
  claimUnpacked(json, job);
  await job.pause();

  const [resources, unpack] = await Promise.all([readSideFiles(json, source, job), prepareUnpacking(json, job)]);
  await job.pause();
  resources[GLB_BUFFER] = binary;
  const buffers = json.buffers?.map(({ uri }) => resources[uri || GLB_BUFFER]) ?? [];
  checkRanges(json, buffers, job);
  await unpack(new PackedFile(json, resources));
  // The parser can't pause, so it gets a task to itself.
  await job.pause(0);
  return { document: await parse(json, resources), json, ignoredExtensions };
}

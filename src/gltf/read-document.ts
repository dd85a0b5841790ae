import { GLB_BUFFER, type Document, type GLTF } from '@gltf-transform/core';
import { throwIfAborted } from '../backend/abort';
import { checkHierarchy, checkReferences } from './check-references';
import { checkRanges, claimDraco, claimUnpacked } from './check-sizes';
import { readContainer } from './container';
import { geometryDecoders } from './decoders';
import { checkExtensions } from './extensions';
import type { LoadJob } from './load-job';
import { parse } from './parse';
import { repair } from './repair';
import { repairValues } from './repair-values';
import { readSideFiles } from './side-files';
import type { OpenSource } from './source';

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

  return { document: await parse(json, resources, decoders), json, ignoredExtensions };
}

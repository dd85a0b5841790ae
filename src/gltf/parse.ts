import { Logger, WebIO, type Document, type GLTF } from '@gltf-transform/core';
import { EXTENSIONS } from './extensions';
import type { Bytes } from './source';

/** Has glTF Transform parse JSON that has been checked and repaired. `resources` holds the side files, by URI. */
export function parse(json: GLTF.IGLTF, resources: Record<string, Bytes>): Promise<Document> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  return io.registerExtensions(EXTENSIONS).readJSON({ json, resources });
}

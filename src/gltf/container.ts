import type { GLTF } from '@gltf-transform/core';
import { lastIndexWhere } from '../base/arrays';
import type { LoadJob } from './load-job';

type Bytes = Uint8Array<ArrayBuffer>;

const GLB_MAGIC = 0x46546c67;
const BINARY_CHUNK = 0x004e4942;
const HEADER_LENGTH = 12;
const CHUNK_HEADER_LENGTH = 8;

/** A file's JSON, and the binary chunk if it is a GLB. */
export interface Container {
  readonly json: GLTF.IGLTF;
  readonly binary?: Bytes;
}

/** The length of the whole file, if these are the first bytes of a GLB. */
export function glbLength(start: Uint8Array): number | undefined {
  if (start.length < HEADER_LENGTH) return undefined;
  const header = new DataView(start.buffer, start.byteOffset, HEADER_LENGTH);
  return header.getUint32(0, true) === GLB_MAGIC ? header.getUint32(8, true) : undefined;
}

/** glTF Transform's reader can't hand over a GLB that has side files, nor say why a file is invalid. */
export function readContainer(bytes: Bytes, job: LoadJob): Container {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const word = (at: number): number => (at + 4 <= bytes.length ? view.getUint32(at, true) : 0);
  if (word(0) !== GLB_MAGIC) return { json: parseJson(bytes, job) };
  if (word(4) === 1) throw wrongVersion('1.0', job);

  const chunk = (at: number): Bytes => {
    const end = at + CHUNK_HEADER_LENGTH + word(at);
    if (end <= bytes.length) return bytes.subarray(at + CHUNK_HEADER_LENGTH, end);
    throw job.invalid(`it is truncated, with ${bytes.length} of its ${Math.max(end, word(8))} bytes`);
  };
  const text = chunk(HEADER_LENGTH);
  const next = HEADER_LENGTH + CHUNK_HEADER_LENGTH + text.length;
  const binary = word(next + 4) === BINARY_CHUNK ? chunk(next) : undefined;
  if (!binary && word(8) > bytes.length) {
    throw job.invalid(`it is truncated, with ${bytes.length} of its ${word(8)} bytes`);
  }
  return { json: parseJson(text, job), binary };
}

function parseJson(bytes: Bytes, job: LoadJob): GLTF.IGLTF {
  // The decoder drops a byte-order mark. Some exporters pad the JSON chunk with zeros.
  const text = new TextDecoder().decode(bytes.subarray(0, lastIndexWhere(bytes, (byte) => byte !== 0) + 1));
  if (/^\s*(<!--[^]*?-->\s*)?<(!doctype html|html|head|body)\b/i.test(text.slice(0, 1024))) {
    throw job.fault(
      'html-response',
      'it is an HTML page, not a model. Download the raw file, not the page that shows it',
    );
  }
  if (text.startsWith('PK')) throw job.fault('invalid-gltf', 'it is a ZIP archive. Unpack it, and give the folder');
  if (!/^\s*\{/.test(text)) {
    throw job.fault('invalid-gltf', `it is ${bytes.length ? 'not a glTF file' : 'empty'}. Give a .gltf or .glb file`);
  }

  let json: GLTF.IGLTF;
  try {
    json = JSON.parse(text);
  } catch (cause) {
    throw job.invalid(`its JSON is truncated or damaged (${(cause as Error).message})`, { cause });
  }
  if (!json.asset) throw job.fault('invalid-gltf', 'it is JSON, but not glTF. Give a .gltf or .glb file');
  const { version, minVersion = '2.0' } = json.asset;
  if (parseInt(version) !== 2) throw wrongVersion(version, job);
  if (parseFloat(minVersion) > 2) throw wrongVersion(minVersion, job);
  return json;
}

function wrongVersion(version: string, job: LoadJob): Error {
  return job.fault('unsupported-gltf', `it is glTF ${version}. Convert it to glTF 2.0`);
}

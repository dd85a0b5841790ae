/** Compresses small test data with the makers' own encoders. */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { EMSCRIPTEN_BUILDS } from '../../scripts/build/emscripten-import.js';
import { ROOT } from '../../scripts/build/entry-points.js';

const require = createRequire(import.meta.url);

/** Runs an Emscripten script as CommonJS, whatever its package says. */
function start(folder, script, wasm) {
  const read = (name) => readFileSync(join(ROOT, folder, name));
  const module = {};
  new Function('module', 'exports', 'require', '__dirname', read(script).toString())(module, {}, require, '');
  return module.exports({ wasmBinary: read(wasm) });
}

async function compress(glb, extension, encoders) {
  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS).registerDependencies(encoders);
  const document = await io.readBinary(glb);
  document.createExtension(extension).setRequired(true);
  return io.writeBinary(document);
}

/** The same GLB, with its geometry compressed by Draco. */
export async function withDraco(glb) {
  const encoder = await start(EMSCRIPTEN_BUILDS.draco.folder, 'draco_encoder_gltf_nodejs.js', 'draco_encoder.wasm');
  return compress(glb, KHRDracoMeshCompression, { 'draco3d.encoder': encoder });
}

/** The same GLB, with its geometry compressed by meshopt. */
export async function withMeshopt(glb) {
  await MeshoptEncoder.ready;
  return compress(glb, EXTMeshoptCompression, { 'meshopt.encoder': MeshoptEncoder });
}

let basis;

/** A square sRGB image as Basis Universal KTX2. */
export async function ktx2(side, rgba, { uastc, mipmaps }) {
  basis ??= await start(EMSCRIPTEN_BUILDS.basis.folder, 'basis_encoder.js', 'basis_encoder.wasm');
  basis.initializeBasis();
  const encoder = new basis.BasisEncoder();
  encoder.setCreateKTX2File(true);
  encoder.setStatusOutput(false);
  encoder.setUASTC(uastc);
  encoder.setKTX2UASTCSupercompression(uastc);
  encoder.setQualityLevel(255);
  encoder.setMipGen(mipmaps);
  encoder.setSliceSourceImage(0, rgba, side, side, 0);
  const out = new Uint8Array(2 ** 16);
  const length = encoder.encode(out);
  encoder.delete();
  return out.slice(0, length);
}

/** The least that the viewer can load. Their bytes don't count towards its size. */

const CORNERS = [-3, -1, 0, -1, -1, 0, -2, 1, 0];
const TIMES = [0, 1];
const TRANSLATIONS = [0, 0, 0, 4, 0, 0];
const floats = Buffer.from(new Float32Array([...CORNERS, ...TIMES, ...TRANSLATIONS]).buffer);
const FLOAT = 5126;

/** A red triangle that is in the middle of the view only halfway through its clip. */
const model = {
  asset: { version: '2.0' },
  scenes: [{ nodes: [0] }],
  nodes: [{ mesh: 0 }],
  meshes: [{ primitives: [{ attributes: { POSITION: 0 }, material: 0 }] }],
  materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], metallicFactor: 0 } }],
  animations: [{
    name: 'Slide',
    samplers: [{ input: 1, output: 2 }],
    channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
  }],
  accessors: [
    { bufferView: 0, byteOffset: 0, componentType: FLOAT, type: 'VEC3', count: 3, min: [-3, -1, 0], max: [-1, 1, 0] },
    { bufferView: 0, byteOffset: 36, componentType: FLOAT, type: 'SCALAR', count: 2, min: [0], max: [1] },
    { bufferView: 0, byteOffset: 44, componentType: FLOAT, type: 'VEC3', count: 2 },
  ],
  bufferViews: [{ buffer: 0, byteLength: floats.length }],
  buffers: [{ byteLength: floats.length, uri: `data:application/octet-stream;base64,${floats.toString('base64')}` }],
};

/** Two grey texels, in Radiance's shared-exponent format. */
const sky = Buffer.concat([Buffer.from('#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 2\n'), Buffer.alloc(8, 128)]);

export const VIEWER_FILES = { '/model.gltf': JSON.stringify(model), '/sky.hdr': sky };

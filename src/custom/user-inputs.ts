/** Gives a user's attributes and varyings their places in a mesh's pipeline, and checks that it has room for all. */
import { DiptychError } from '../backend/error';
import { memoize } from '../base/memoize';
import { sizeOf } from '../geometry/geometry';
import type { Mesh } from '../geometry/mesh';
import type { MeshExtras, Sources } from '../gpu/mesh-packing';
import { MAX_TEXTURES } from '../shading/material-layout';
import type { UserInputs } from '../shading/material-shader';
import type { Program } from '../shading/program';
import { listAttributes, userAttribute, type VertexFields } from '../shading/vertex-fields';
import { carrierOf } from './link-records';
import { lengthOf, type VectorTypes } from './schema';
import type { UserCode } from './user-code';

/** Every device has 16, of which compatibility mode takes one for the vertex index. */
const MAX_ATTRIBUTES = 15;
/** Every device has 15. Compatibility mode takes one to tell a face's side, and WebGL2 may take one for depth. */
const MAX_VARYINGS = 13;

export function userInputs(code: UserCode): UserInputs {
  const attributes = Object.entries(code.records.attributes);
  return {
    attributes: Object.keys(code.records.attributes),
    extrasFor(uvBounds, instances) {
      const fromMesh = attributes.filter(([name]) => !bufferWith(instances, name));
      return fromMesh.length ? extrasWith(uvBounds, JSON.stringify(Object.fromEntries(fromMesh))) : undefined;
    },
    link: (program, mesh) => checkRoom(code, withVaryings(code, program, mesh)),
  };
}

/** Shaders that read the same attributes get the same extras, and so share a mesh's copy. */
const extrasWith = memoize((uvBounds: boolean, json: string): MeshExtras => {
  const types = Object.entries(JSON.parse(json) as VectorTypes);
  const sourcesOf = (mesh: Mesh): Sources =>
    Object.fromEntries(types.map(([name, type]) => [userAttribute(name), sourceOf(mesh, name, type)]));
  return { uvBounds, sourcesOf };
});

function sourceOf(mesh: Mesh, name: string, type: VectorTypes[string]): Sources[string] {
  const values = mesh.attributes[name];
  const fault = (code: string, message: string): DiptychError => new DiptychError(code, message, { subject: mesh });
  if (!(values instanceof Float32Array)) {
    const names = Object.keys(mesh.attributes).join(', ') || 'none';
    const cure = `Give it to the mesh or to its instancer. The mesh has ${names}.`;
    throw fault('missing-attribute', `${mesh} has no attribute "${name}", which its material reads. ${cure}`);
  }
  if (values.length === mesh.vertexCount * lengthOf(type)) return [values, lengthOf(type), type];
  const cause = `The attribute "${name}" of ${mesh} has ${sizeOf(values, mesh.geometry)} numbers for each vertex`;
  throw fault('missing-attribute', `${cause}, but its material reads ${lengthOf(type)}.`);
}

function bufferWith(buffers: readonly VertexFields[], name: string): VertexFields | undefined {
  return buffers.find(({ fields }) => userAttribute(name) in fields);
}

function withVaryings<Given extends Program>(code: UserCode, program: Given, mesh: VertexFields): Given {
  const { attributes, interpolated, varyings: own } = code.records;
  const varyings = { ...program.varyings };
  const flatVaryings = { ...program.flatVaryings };
  const outputs = { ...program.outputs };
  for (const [name, type] of Object.entries(attributes)) {
    const buffer = bufferWith([mesh, ...program.buffers], name);
    if (buffer?.fields[userAttribute(name)] !== type) {
      const cause = buffer ? `the instancer's has another size` : 'only a mesh or an instancer can have one';
      const message = `${code.name} reads the attribute "${name}" as a ${type}, but ${cause}.`;
      throw new DiptychError('missing-attribute', message);
    }
    if (!Object.keys(interpolated).includes(name)) continue;
    // Interpolation could round an instance's value, such as an id.
    (buffer.step === 'instance' ? flatVaryings : varyings)[carrierOf('attributes', name)] = type;
    outputs[carrierOf('attributes', name)] = userAttribute(name);
  }
  for (const [name, type] of Object.entries(own)) varyings[carrierOf('varyings', name)] = type;
  return { ...program, varyings, flatVaryings, outputs };
}

function checkRoom<Given extends Program>(code: UserCode, program: Given): Given {
  const check = (what: string, own: number, all: number, limit: number, cure: string): void => {
    if (all <= limit) return;
    const cause = `${code.name} needs ${own} ${what}, but this draw has room for ${Math.max(own + limit - all, 0)}`;
    throw new DiptychError('too-many-inputs', `${cause}. ${cure}.`);
  };
  const count = (...records: object[]): number => records.flatMap(Object.keys).length;
  const { attributes, interpolated, varyings } = code.records;
  const { buffers, groups, flatVaryings = {}, centroidVaryings = {} } = program;
  const pack = 'Pack them into vectors of four';
  const textures = groups.flat().filter(({ kind }) => kind === 'texture');
  check('attributes', count(attributes), listAttributes(buffers).length, MAX_ATTRIBUTES, pack);
  const allVaryings = count(program.varyings, flatVaryings, centroidVaryings);
  check('varyings', count(interpolated, varyings), allVaryings, MAX_VARYINGS, pack);
  check('textures', code.textures.length, textures.length, MAX_TEXTURES, 'Put some in the layers of a DataTexture');
  return program;
}

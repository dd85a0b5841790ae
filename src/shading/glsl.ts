import type { Dialect, Variable } from './dialect';
import { listFields } from './struct';

const SAMPLERS = { '2d': 'sampler2D', '2d-array': 'sampler2DArray', cube: 'samplerCube', '3d': 'sampler3D' };

const arrayOf = (name: string, count?: number): string => (count ? `${name}[${count}]` : name);
const passed = (varyings: readonly Variable[], direction: string): string =>
  varyings.map(([name, type, flat]) => `${flat ? 'flat ' : ''}${direction} ${type} ${name};`).join('');

export const glsl: Dialect = {
  preamble({ stage, attributes, varyings }) {
    if (stage === 'fragment') return `vec4 color;vec4 fragCoord;bool frontFacing;${passed(varyings, 'in')}`;
    const inputs = attributes.map(([name, type], location) => `layout(location=${location}) in ${type} ${name};`);
    return `vec4 clip;uint vertexIndex;${inputs.join('')}${passed(varyings, 'out')}`;
  },

  constant(name, value) {
    const type = typeof value === 'object' ? `vec${value.length}` : typeof value === 'number' ? 'float' : 'bool';
    return `const ${type} ${name}=${type}(${value});`;
  },

  uniform({ name, struct, count }) {
    const members = listFields(struct).map(([field, type, length]) => `${type} ${arrayOf(field, length)};`);
    // Firefox 115 refuses a struct that holds a large array, so the fields are members of the block itself.
    if (!count) return `layout(std140) uniform ${name}Block{${members.join('')}}${name};`;
    return `struct ${struct.name}{${members.join('')}};layout(std140) uniform ${name}Block{${struct.name} ${name}[${count}];};`;
  },

  texture: ({ name, dimension, sample }) =>
    `uniform highp ${sample === 'uint' ? 'u' : ''}${SAMPLERS[dimension]}${sample === 'depth' ? 'Shadow' : ''} ${name};`,

  main({ stage, calls, writesColor }) {
    if (stage === 'vertex') return `void main(){vertexIndex=uint(gl_VertexID);${calls}gl_Position=toClip(clip);}`;
    const body = `fragCoord=gl_FragCoord;frontFacing=gl_FrontFacing;${calls}`;
    return writesColor ? `out vec4 stageOut;void main(){${body}stageOut=color;}` : `void main(){${body}}`;
  },
};

import { each, type Dialect, type Variable } from './dialect';
import { TYPES, typeAndCount } from './struct';

const SAMPLERS = { '2d': 'sampler2D', '2d-array': 'sampler2DArray', cube: 'samplerCube' };

const typed = ([name, type]: Variable): string => `${TYPES[type][1]} ${name};`;
const arrayOf = (name: string, count?: number): string => (count ? `${name}[${count}]` : name);
const passed = (varyings: readonly Variable[], direction: string): string =>
  each(varyings, (varying) => `${varying[2] ? 'flat ' : ''}${direction} ${typed(varying)}`);

export const glsl: Dialect = {
  preamble: ({ stage, attributes, varyings }) =>
    stage === 'vertex'
      ? `vec4 clip;uint vertexIndex;${each(attributes, (one, location) => `layout(location=${location}) in ${typed(one)}`)}` +
        passed(varyings, 'out')
      : `vec4 color;vec4 fragCoord;bool frontFacing;${passed(varyings, 'in')}`,

  constant(name, value) {
    const type = typeof value === 'object' ? `vec${value.length}` : typeof value === 'number' ? 'float' : 'bool';
    return `const ${type} ${name}=${type}(${value});`;
  },

  struct: ({ name, fields }) =>
    `struct ${name}{${each(Object.entries(fields), ([field, declared]) => {
      const [type, count] = typeAndCount(declared);
      return typed([arrayOf(field, count), type]);
    })}};`,

  uniform: ({ name, struct, count }) => `layout(std140) uniform ${name}Block{${struct.name} ${arrayOf(name, count)};};`,

  texture: ({ name, dimension, sample }) =>
    `uniform highp ${sample === 'uint' ? 'u' : ''}${SAMPLERS[dimension]}${sample === 'depth' ? 'Shadow' : ''} ${name};`,

  main: ({ stage, calls, writesColor }) =>
    stage === 'vertex'
      ? `void main(){vertexIndex=uint(gl_VertexID);${calls}gl_Position=toClip(clip);}`
      : `${writesColor ? 'out vec4 stageOut;' : ''}void main(){fragCoord=gl_FragCoord;frontFacing=gl_FrontFacing;${calls}` +
        `${writesColor ? 'stageOut=color;' : ''}}`,
};

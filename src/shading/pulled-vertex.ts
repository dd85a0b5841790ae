/** How the shader of points or lines gets its attributes. `src/gpu/mesh-quads.ts` lays out what it reads. */
import glsl from '../../shaders-glsl/mesh/pull.glsl';
import wgsl from '../../shaders-wgsl/mesh/pull.wgsl';
import { describeQuantization } from '../geometry/quantization';
import { textureSlot, type Step } from './program';
import { describeAttribute, listAttributes, type VertexFields } from './vertex-fields';
import { WGSL_TYPES } from './wgsl';

/** The widest texture that every device has. */
export const ROW_WORDS = 2048;

export const WORDS_SLOT = textureSlot('meshWords', 'uint', '2d-array');

const PICK_CORNER: Step = { call: 'pickCorner', wgsl, glsl, constants: { ROW_WORDS: { uint: ROW_WORDS } } };

/** Steps that declare and fill a variable for each field. Later steps read those as they would attributes. */
export function pullSteps(vertex: VertexFields, entryLength = 0): Step[] {
  const variables = listAttributes([vertex]);
  const fields = variables.map(([name]) => {
    const { size, words, quantization } = describeAttribute(vertex.fields[name]);
    const { bits = 32, min = 0, scale = 1 } = quantization ? describeQuantization(quantization) : {};
    const statement = `${name}=pull(vertexIndex,${name}_FIELD).${'xyzw'.slice(0, size)};`;
    return { statement, constant: [`${name}_FIELD`, [vertex.offsets[name], words, min ? -bits : bits, scale]] };
  });
  const body = `pullVertex(){${fields.map(({ statement }) => statement).join('')}}`;
  const constants = {
    ...Object.fromEntries(fields.map(({ constant }) => constant)),
    VERTEX_WORDS: { uint: vertex.length },
    ENTRY_WORDS: { uint: entryLength },
  };
  return [
    PICK_CORNER,
    {
      call: 'pullVertex',
      wgsl: `${variables.map(([name, type]) => `var<private> ${name}:${WGSL_TYPES[type]};`).join('')}fn ${body}`,
      glsl: `${variables.map(([name, type]) => `${type} ${name};`).join('')}void ${body}`,
      constants,
    },
  ];
}

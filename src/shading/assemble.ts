import type { ShaderLanguage } from '../backend/pipeline';
import type { Dialect, EntryPoint, Variable } from './dialect';
import { glsl } from './glsl';
import { packedArray } from './packed-array';
import { writesToneMask } from './program';
import type { Constant, Constants, Program, Slot, Stage, Step } from './program';
import { listAttributes } from './vertex-fields';
import { wgsl } from './wgsl';

const DIALECTS = { glsl, wgsl };

/** The whole text of one stage of a program. */
export function assemble(program: Program, stage: Stage, language: ShaderLanguage, writesColor: boolean): string {
  const dialect = DIALECTS[language];
  const entry = entryPoint(program, stage, writesColor);
  const steps = [...inDeclarationOrder(program[stage])];
  const constants: Constants = Object.assign({}, program.constants, ...steps.map((step) => step.constants));

  return [
    dialect.preamble(entry),
    ...Object.entries(constants).map(([name, value]) => declareConstant(dialect, name, value)),
    ...program.groups.flatMap((slots, group) => slots.map((slot, index) => declareSlot(dialect, slot, group, index))),
    ...steps.flatMap((step) => step.user?.codeIn(language) ?? step[language] ?? []),
    dialect.main(entry),
  ].join('\n');
}

function listVaryings({ varyings, flatVaryings = {}, centroidVaryings = {} }: Program): Variable[] {
  return [
    ...Object.entries(varyings),
    ...Object.entries(centroidVaryings).map(([name, type]): Variable => [name, type, 'centroid']),
    ...Object.entries(flatVaryings).map(([name, type]): Variable => [name, type, 'flat']),
  ];
}

function entryPoint(program: Program, stage: Stage, writesColor: boolean): EntryPoint {
  const calls = program[stage].flatMap(({ call }) => (call ? `${call}();` : []));
  const outputs = stage === 'vertex' ? Object.entries(program.outputs ?? {}) : [];
  return {
    stage,
    attributes: listAttributes(program.buffers),
    varyings: listVaryings(program),
    body: [...calls, ...outputs.map(([varying, variable]) => `${varying}=${variable};`)].join(''),
    writesColor,
    writesToneMask: writesToneMask(program),
    writesDepth: !!program.writesDepth,
  };
}

/** Each step once, after all that it uses. */
function inDeclarationOrder(steps: readonly Step[], ordered = new Set<Step>()): Set<Step> {
  for (const step of steps) {
    inDeclarationOrder(step.uses ?? [], ordered);
    ordered.add(step);
  }
  return ordered;
}

function declareConstant(dialect: Dialect, name: string, value: Constant): string {
  if (typeof value === 'boolean') return dialect.constant(name, 'bool', `${value}`);
  if (typeof value === 'number') return dialect.constant(name, 'float', `${value}`);
  if ('int' in value) return dialect.constant(name, 'int', `${value.int}`);
  if ('uint' in value) return dialect.constant(name, 'uint', `${value.uint}`);
  return dialect.constant(name, `vec${value.length as 2 | 3 | 4}`, value.join());
}

function declareSlot(dialect: Dialect, slot: Slot, group: number, index: number): string {
  if (slot.kind === 'texture') return dialect.texture(slot, group, index);
  if (slot.struct.packed) return dialect.packedUniform(slot, packedArray(slot), group, index);
  return dialect.uniform(slot, group, index);
}

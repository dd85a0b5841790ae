import type { EntryPoint, Variable } from './dialect';
import type { CoreShader, Language } from './language';
import type { Program, Stage, Step } from './program';
import { listAttributes } from './vertex-fields';

/** The whole text of one stage of a program. */
export function assemble(program: Program, stage: Stage, language: Language, writesColor: boolean): string {
  const { dialect } = language;
  const steps = [...new Set(program[stage])];
  const flat = Object.entries(program.flatVaryings ?? {}).map(([name, type]): Variable => [name, type, true]);
  const outputs = stage === 'vertex' ? Object.entries(program.outputs ?? {}) : [];
  const statements = [
    ...steps.map(({ call }) => call && `${call}();`),
    ...outputs.map(([to, from]) => `${to}=${from};`),
  ];
  const entry: EntryPoint = {
    stage,
    attributes: listAttributes(program.buffers),
    varyings: [...Object.entries(program.varyings), ...flat],
    calls: statements.join(''),
    writesColor,
  };

  return [
    dialect.preamble(entry),
    ...Object.entries(program.constants ?? {}).map(([name, value]) => dialect.constant(name, value)),
    ...program.groups.flatMap((slots, group) =>
      slots.map((slot, i) =>
        slot.kind === 'uniform' ? dialect.uniform(slot, group, i) : dialect.texture(slot, group, i),
      ),
    ),
    ...steps.map((step) => codeOf(step, language)),
    dialect.main(entry),
  ].join('\n');
}

function codeOf(step: Step, { name, core }: Language): string | undefined {
  return step.user?.codeIn(name) ?? step[name] ?? core[step.core ?? (step.call as CoreShader)];
}

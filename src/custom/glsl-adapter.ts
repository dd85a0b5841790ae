/** Lets the renderer call hand-written GLSL, whose hooks take and return the contract's structs. */
import type { Contract, Hook } from './contract';
import { isolated } from './names';
import { spellType } from './schema';

/** What the user's hook is renamed to, so that the adapter can take its place. */
export function structHookName(hook: string): string {
  return `withStructs_${hook}`;
}

/** The hook in the form that the renderer calls: field by field. */
export function adaptHook({ name, parameters, result }: Hook, { structs }: Contract): string {
  const fieldsOf = (struct: string): string[] => Object.keys(structs[struct]);
  const declare = (struct: string, prefix: string): string[] =>
    fieldsOf(struct).map((field) => `${spellType(structs[struct][field], 'glsl')} ${prefix}_${field}`);
  const construct = (struct: string): string =>
    `${isolated(struct)}(${fieldsOf(struct).map((field) => `${struct}_${field}`).join()})`;

  const inputs = parameters.flatMap((struct) => declare(struct, struct));
  const call = `${structHookName(name)}(${parameters.map(construct).join()})`;
  if (!structs[result]) return `${result.slice(0, 'vec4'.length)} ${isolated(name)}(${inputs.join()}){return ${call};}`;

  const outputs = declare(result, 'result').map((output) => `out ${output}`);
  const copies = fieldsOf(result).map((field) => `result_${field}=result.${field};`);
  const body = `${isolated(result)} result=${call};${copies.join('')}`;
  return `void ${isolated(name)}(${[...inputs, ...outputs].join()}){${body}}`;
}

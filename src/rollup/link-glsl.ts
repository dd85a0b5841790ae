import type { Contract } from '../custom/contract';
import { parseDeclarations, type Declaration } from '../custom/declarations';
import { print, type Rename } from '../custom/tokens';
import { bridgeName } from './stub';
import type { WgslFile } from './wgsl-file';

/** naga's name for a resource of the fragment stage. */
const resourceName = (binding: number): string => `_group_0_binding_${binding}_fs`;

/** Cuts naga's whole shader down to what a user would have written: functions that keep to the contract's names. */
export function linkGlsl(shader: string, file: WgslFile, { hooks, structs, functions = {} }: Contract): string {
  const provided = Object.keys(functions);
  const variables = file.resources.map(({ names: [name] }) => name);
  const bridged = [...hooks.map(({ name }) => name), ...provided];
  const links = new Map([
    ...variables.map((name, binding) => [resourceName(binding), name] as const),
    ...bridged.map((name) => [bridgeName(name), name] as const),
  ]);
  const rename: Rename = (name, called) => {
    const taken = bridged.includes(name) || (variables.includes(name) && !called);
    // What naga gave one of the contract's names steps aside. It ends no name of its own so.
    return taken ? `${name.replace(/_$/, '')}_0` : links.get(name);
  };
  const renderers = new Set(['main', ...Object.keys(structs), ...provided.map(bridgeName)]);

  const spell = ({ tokens, outline, names: [name] }: Declaration): string | never[] => {
    if (['#', 'layout', ';', 'precision', 'uniform'].includes(outline[0]) || renderers.has(name)) return [];
    return print(tokens, rename).replace(/\n+/g, '');
  };
  return parseDeclarations(shader, 'glsl').flatMap(spell).join('\n').replace(/\b(uniforms\.\w+?)_\b/g, '$1');
}

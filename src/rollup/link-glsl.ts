import type { Contract } from '../custom/contract';
import { RECORDS } from '../custom/link-records';
import type { Schema } from '../custom/schema';
import { print, tokenize, type Rename } from '../custom/tokens';
import { flattenStructs } from './flatten/flatten-structs';
import { bridgeName } from './stub';
import type { WgslFile } from './wgsl-file';

/** naga's name for a resource of the fragment stage. */
const resourceName = (binding: number): string => `_group_0_binding_${binding}_fs`;

/** Reduces naga's whole shader to the hooks and what they need, with no structs and with the contract's names. */
export function linkGlsl(shader: string, file: WgslFile, contract: Contract, schema: Schema): string {
  const provided = Object.keys(contract.functions ?? {});
  const records = RECORDS.filter((name) => Object.keys(schema[name]).length);
  const flat = flattenStructs(shader, {
    roots: file.hooks.map(({ name }) => bridgeName(name)),
    external: provided.map(bridgeName),
    uniformNames: Object.keys(schema.uniforms),
    records: records.map((name) => ({ name, code: bridgeName(name), fields: Object.keys(schema[name]) })),
  });

  const variables = file.resources.map(({ names: [name] }) => name);
  const bridged = [...contract.hooks.map(({ name }) => name), ...provided];
  const links = new Map([
    ...variables.map((name, binding) => [resourceName(binding), name] as const),
    ...records.map((name) => [bridgeName(name), name] as const),
    ...bridged.map((name) => [bridgeName(name), name] as const),
  ]);
  const rename: Rename = (name, called) => {
    const taken = bridged.includes(name) || ([...variables, ...records].includes(name) && !called);
    // Whatever has one of the contract's names already is renamed. naga ends none of its own names with `_0`.
    return taken ? `${name.replace(/_$/, '')}_0` : links.get(name);
  };
  return print(tokenize(flat, 'glsl'), rename);
}

/**
 * Connects `attributes.name` and `varyings.name` in a user's code to the renderer's inputs and outputs. In WGSL each
 * record is a struct. In GLSL each field is a global of its own, for the reason that contract.ts gives.
 */
import type { ShaderLanguage } from '../backend/pipeline';
import type { Stage } from '../shading/program';
import { userAttribute } from '../shading/vertex-fields';
import type { Declaration } from './declarations';
import { declareVariable } from './link-uniforms';
import { isolated } from './names';
import { spellStruct, type Schema, type VectorTypes } from './schema';
import type { Token } from './tokens';

export const RECORDS = ['attributes', 'varyings'] as const;
export const LOAD_RECORDS = 'loadRecords';
export const STORE_VARYINGS = 'storeVaryings';

export type RecordName = (typeof RECORDS)[number];

export interface Records extends Pick<Schema, RecordName> {
  /** The attributes that functions for pixels read. */
  readonly interpolated: VectorTypes;
}

/** The varying that carries a field to the fragment stage. */
export function carrierOf(record: RecordName, field: string): string {
  return `v_${record}_${field}`;
}

/** Those of `attributes` that some functions read. */
export function attributesReadBy(code: readonly Declaration[], attributes: VectorTypes): VectorTypes {
  const tokens = code.flatMap((declaration) => (declaration.isFunction ? declaration.tokens : []));
  const isRead = (field: string): boolean =>
    tokens.some(({ text, member }, at) => {
      return text === 'attributes' && !member && (tokens[at + 1]?.text !== '.' || tokens[at + 2]?.text === field);
    });
  return Object.fromEntries(Object.entries(attributes).filter(([field]) => isRead(field)));
}

/** What goes before the user's code. */
export function declareRecords(code: readonly Declaration[], records: Records, language: ShaderLanguage): string {
  const declare = (record: RecordName): string[] => {
    const fields = Object.entries(records[record]);
    if (language === 'glsl') return fields.map(([field, type]) => `${type} ${placeOf(record, field, language)};`);
    if (!fields.length || code.some(({ names }) => names.includes(record))) return [];
    const struct = `diptych_${record}`;
    return [spellStruct(struct, records[record], language), declareVariable(isolated(record), struct, language)];
  };
  return RECORDS.flatMap(declare).join('');
}

export function rewriteRecords(code: readonly Token[], records: Records, language: ShaderLanguage): readonly Token[] {
  if (language === 'wgsl') return code;
  const tokens = [...code];
  for (let at = tokens.length - 3; at >= 0; at--) {
    const record = RECORDS.find((name) => name === tokens[at].text && !tokens[at].member);
    const field = tokens[at + 2]?.text;
    if (!record || tokens[at + 1].text !== '.' || !Object.keys(records[record]).includes(field)) continue;
    tokens.splice(at, 3, { ...tokens[at], text: placeOf(record, field, language), member: true });
  }
  return tokens;
}

/** What goes after the user's code: the function `LOAD_RECORDS`, and in the vertex stage `STORE_VARYINGS`. */
export function transferRecords(records: Records, stage: Stage, language: ShaderLanguage): string {
  const place = (record: RecordName, field: string): string => placeOf(record, field, language);
  const each = (types: VectorTypes, spell: (field: string) => string): string => Object.keys(types).map(spell).join('');
  const define = (name: string, body: string): string => `${language === 'wgsl' ? 'fn' : 'void'} ${name}(){${body}}`;
  if (stage === 'fragment') {
    const load = (record: RecordName, types: VectorTypes): string =>
      each(types, (field) => `${place(record, field)}=${carrierOf(record, field)};`);
    return define(LOAD_RECORDS, load('attributes', records.interpolated) + load('varyings', records.varyings));
  }
  const loads = each(records.attributes, (field) => `${place('attributes', field)}=${userAttribute(field)};`);
  const stores = each(records.varyings, (field) => `${carrierOf('varyings', field)}=${place('varyings', field)};`);
  return define(LOAD_RECORDS, loads) + define(STORE_VARYINGS, stores);
}

function placeOf(record: RecordName, field: string, language: ShaderLanguage): string {
  return language === 'wgsl' ? `${isolated(record)}.${field}` : `diptych_${record}_${field}`;
}

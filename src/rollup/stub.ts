/**
 * naga takes only whole shaders, and renames what it emits. So a file is compiled with a stub after it: the renderer's
 * side of the contract, and entry points. The stub's functions have names that naga leaves alone.
 */
import type { Contract, Hook } from '../custom/contract';
import { spellStruct } from '../custom/schema';

export const ENTRY_POINT = 'diptych_main';

/** The name of the wrapper through which a hook or a provided function is called. */
export const bridgeName = (name: string): string => `diptych_${name}`;

/** What the renderer declares for any file of a contract, and an entry point that calls nothing. */
export function contractStub(contract: Contract | undefined): string {
  const structs = Object.entries(contract?.structs ?? {}).map(([name, fields]) => spellStruct(name, fields, 'wgsl'));
  const functions = Object.entries(contract?.functions ?? {}).flatMap(([name, signature]) => [
    `fn ${bridgeName(name)}${signature} { return ${signature.split('-> ')[1]}(); }`,
    `fn ${name}${signature} { return ${bridgeName(name)}(${signature.match(/\w+(?=:)/g) ?? ''}); }`,
  ]);
  // naga leaves out functions that need a fragment, unless the entry point does too.
  return ['', ...structs, ...functions, `@fragment fn ${ENTRY_POINT}() { discard; }`].join('\n');
}

/** Calls a hook as the renderer will, and in its stage. */
export function hookStub({ name, stage, parameters, result }: Hook): string {
  const bridge = bridgeName(name);
  const names = parameters.map((type) => `given${type}`);
  const typed = parameters.map((type, index) => `${names[index]}: ${type}`);
  const call = `_ = ${bridge}(${parameters.map((type) => `${type}()`)});`;
  return `
    fn ${bridge}(${typed}) -> ${result} { return ${name}(${names}); }
    @${stage} fn ${bridge}_main() -> @${stage === 'vertex' ? 'builtin(position)' : 'location(0)'} vec4f {
      ${call}
      return vec4f();
    }`;
}

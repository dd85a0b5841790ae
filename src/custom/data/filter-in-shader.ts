/** Not every device can filter 32-bit floats. So on all of them, a shader's samples of those become loads and sums. */
import glsl from '../../../shaders-glsl/custom/filter-floats.glsl';
import wgsl from '../../../shaders-wgsl/custom/filter-floats.wgsl';
import { DiptychError } from '../../backend/error';
import type { ShaderLanguage } from '../../backend/pipeline';
import { memoize } from '../../base/memoize';
import type { Step } from '../../shading/program';
import { samplingField } from '../schema';
import { print, tokenize, type Token } from '../tokens';
import { UserCode } from '../user-code';

export const WRAP_CODES = { clamp: 0, repeat: 1, mirror: 2 };

const constants = { WRAP_REPEAT: WRAP_CODES.repeat, WRAP_MIRROR: WRAP_CODES.mirror };
const FILTER_FLOATS: Step = { wgsl, glsl, constants };

const FUNCTIONS = { '2d': 'diptych_filter2d', '2d-array': 'diptych_filterArray', '3d': 'diptych_filter3d' };

/** How many arguments of each function choose a mip level, of which these textures have only one. */
const LEVEL_ARGUMENTS: Record<ShaderLanguage, ReadonlyMap<string, number>> = {
  wgsl: new Map([['textureSample', 0], ['textureSampleBias', 1], ['textureSampleLevel', 1], ['textureSampleGrad', 2]]),
  glsl: new Map([['texture', 1], ['textureLod', 1], ['textureGrad', 2]]),
};

export const filterInShader = memoize((code: UserCode, name: string): UserCode => {
  const [wgsl, glsl] = (['wgsl', 'glsl'] as const).map((language) => {
    const text = code.source[language];
    if (text === undefined) return text;
    const tokens = tokenize(text, language).filter((token, at, all) => token.text !== ',' || all[at + 1]?.text !== ')');
    return print(rewriteSamples(tokens, code, name, language));
  });
  const exact = { names: [...(code.exact?.names ?? []), name], step: FILTER_FLOATS };
  return new UserCode({ ...code.source, wgsl, glsl }, code.contract, code.name, exact);
});

/** It edits `tokens`, in which no list of arguments may end with a comma. */
function rewriteSamples(tokens: Token[], code: UserCode, name: string, language: ShaderLanguage): Token[] {
  const index = code.textures.indexOf(name);
  const kind = code.slots[index].dimension as keyof typeof FUNCTIONS;
  const hasLayerArgument = language === 'wgsl' && kind === '2d-array';
  const sampling = `${code.contract.store}_${samplingField(index)}()`;
  // Going backwards, a sample within another's arguments is rewritten first, and no earlier token moves.
  for (let at = tokens.length - 1; at >= 0; at--) {
    const levelArguments = LEVEL_ARGUMENTS[language].get(tokens[at].text);
    if (levelArguments === undefined || tokens[at + 1]?.text !== '(' || tokens[at + 2]?.text !== name) continue;
    const ends = argumentEnds(tokens, at + 1);
    const first = language === 'wgsl' ? 1 : 0;
    const last = first + 1 + +hasLayerArgument;
    if (ends.length <= last || ends.length > last + 1 + levelArguments) continue;

    const words = (text: string, like: number): Token[] =>
      tokenize(text, language).map((token) => ({ ...token, line: tokens[like].line }));
    const argument = (position: number): Token[] => tokens.slice(ends[position - 1] + 1, ends[position]);
    const end = ends[ends.length - 1];
    const layer = hasLayerArgument ? [...words(',f32(', ends[last - 1]), ...argument(last), ...words(')', end)] : [];
    const head = words(`${FUNCTIONS[kind]}(${name},${sampling},`, at);
    tokens.splice(at, end + 1 - at, ...head, ...argument(first + 1), ...layer, ...words(')', end));
  }

  const left = tokens.find(({ text, member }) => text === `${name}Sampler` && !member);
  if (!left) return tokens;
  const cause = `${name} holds 32-bit floats, so it can be sampled only by its own name, and with no offset`;
  throw new DiptychError('shader-error', `${code.name}, line ${left.line}: ${cause}. Or use a 16-bit format.`);
}

/** The comma or the bracket after each argument of the call that opens at `opening`. */
function argumentEnds(tokens: readonly Token[], opening: number): number[] {
  const ends: number[] = [];
  for (let at = opening + 1, depth = 1; depth && at < tokens.length; at++) {
    const { text } = tokens[at];
    depth += +/^[([]$/.test(text) - +/^[)\]]$/.test(text);
    if (!depth || (depth === 1 && text === ',')) ends.push(at);
  }
  return ends;
}

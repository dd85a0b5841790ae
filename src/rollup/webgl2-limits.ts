/** Valid WGSL that naga would turn, without complaint, into GLSL that WebGL2 refuses or runs differently. */
import { print, type Token } from '../custom/tokens';
import { SourceError } from './source-error';
import type { Naga } from './naga';
import { contractStub } from './stub';
import { WgslFile } from './wgsl-file';

const MISSING_FUNCTIONS = new Set([
  'countLeadingZeros',
  'countOneBits',
  'countTrailingZeros',
  'extractBits',
  'firstLeadingBit',
  'firstTrailingBit',
  'frexp',
  'insertBits',
  'ldexp',
  'pack4x8snorm',
  'pack4x8unorm',
  'reverseBits',
  'textureGather',
  'textureNumLevels',
  'textureSampleBaseClampToEdge',
]);

export function checkWebgl2Limits(file: WgslFile, textures: readonly string[], naga: Naga): void {
  const { tokens } = file;
  for (const [at, { text, line }] of tokens.entries()) {
    if (tokens[at + 1]?.text !== '(' || file.find(text)) continue;
    if (MISSING_FUNCTIONS.has(text)) throw new SourceError(line, `WebGL2 has no ${text}.`);
    if (text.startsWith('textureSample')) checkSampler(file, textures, tokens[at + 2], tokens[at + 4]);
    if (text === 'select') checkSelect(file, at, naga);
  }
}

function checkSampler(file: WgslFile, textures: readonly string[], { text, line }: Token, sampler: Token): void {
  if (!textures.includes(text) || !file.find(sampler.text) || sampler.text === `${text}Sampler`) return;
  throw new SourceError(line, `WebGL2 can sample ${text} only with its own sampler. Use ${text}Sampler.`);
}

/**
 * GLSL ES 3.00 picks by component only between vectors of floats. naga doesn't report types, so this tests whether
 * the file stays valid if the result must be floats, or else if the condition must be a single bool.
 */
function checkSelect(file: WgslFile, at: number, naga: Naga): void {
  const { tokens } = file;
  const commas: number[] = [];
  let end = at + 2;
  for (let depth = 1; (depth += +/[([]/.test(tokens[end].text) - +/[)\]]/.test(tokens[end].text)); end++) {
    if (depth === 1 && tokens[end].text === ',' && tokens[end + 1].text !== ')') commas.push(end);
  }
  const takes = (wrapper: string, first: number, last: number): boolean => {
    const edited = tokens.map((token, i) => ({
      ...token,
      text: `${i === first ? `${wrapper}(` : ''}${token.text}${i === last ? ')' : ''}`,
    }));
    return !naga.check(new WgslFile(print(edited)).bound() + contractStub(file.contract));
  };
  if (takes('bool', commas.at(-1)! + 1, end - 1) || takes('floor', at, end)) return;
  const reason = 'WebGL2 can select by component only between vectors of floats. Select each component by itself.';
  throw new SourceError(tokens[at].line, reason);
}

import type { ShaderLanguage } from '../backend/pipeline';
import type { Dialect } from './dialect';

/** The shader files that any app may need, each by its main function. An optional feature imports its own pair. */
export type CoreShader =
  | 'beginSurface'
  | 'beginVertex'
  | 'reflected'
  | 'cutOut'
  | 'applyDirectLight'
  | 'coverTarget'
  | 'unshadowed'
  | 'writeOutput'
  | 'placeByRecord'
  | 'projectVertex'
  | 'applyStandardFactors'
  | 'storeColor'
  | 'pickCorner';

/** All that every app needs of one shading language. */
export interface Language {
  readonly name: ShaderLanguage;
  readonly dialect: Dialect;
  readonly core: Readonly<Record<CoreShader, string>>;
}

/** As with the drivers, a page downloads only the one that it runs. */
export async function loadLanguage(name: ShaderLanguage): Promise<Language> {
  return (await (name === 'wgsl' ? import('./wgsl-language') : import('./glsl-language'))).language;
}

import { DiptychError } from '../backend/error';
import type { ShaderLanguage } from '../backend/pipeline';
import type { Step } from '../shading/program';

type ByLanguage<T> = Readonly<Record<ShaderLanguage, T>>;

/** A step of a user's own code. `origins` name that code in messages. */
export function userStep(code: Partial<ByLanguage<string>>, origins: ByLanguage<string>): Step {
  function codeIn(language: ShaderLanguage): string {
    if (code[language] !== undefined) return code[language];
    const cause = `${origins[language]} has no ${language} source, which this backend needs`;
    throw new DiptychError('missing-shader-language', `${cause}. Give both wgsl and glsl.`);
  }

  function locate(language: ShaderLanguage, shader: string, line: number): string | undefined {
    const text = codeIn(language);
    const own = line - shader.slice(0, shader.indexOf(`\n${text}\n`)).split('\n').length;
    return own > 0 && own <= text.split('\n').length ? `${origins[language]}, line ${own}` : undefined;
  }

  return { user: { codeIn, locate } };
}

import { findPixelCall, signatureOf } from '../custom/contract';
import { tokensOf, withDependencies } from '../custom/declarations';
import type { Schema } from '../custom/schema';
import { SourceError } from './source-error';
import { linkGlsl } from './link-glsl';
import type { Diagnostic, Naga } from './naga';
import { reflect } from './reflect';
import { contractStub, ENTRY_POINT, hookStub } from './stub';
import { checkWebgl2Limits } from './webgl2-limits';
import { lineOf, WgslFile } from './wgsl-file';

const NEEDS_PIXELS = /^(discard|textureSample(Bias)?|(dpd[xy]|fwidth)(Fine|Coarse)?)$/;

interface Translation extends Schema {
  readonly wgsl: string;
  readonly glsl: string;
}

/** Both languages and the schema of one WGSL file. It throws a `SourceError` unless both backends can run it. */
export function translate(text: string, naga: Naga): Translation {
  const file = new WgslFile(text);
  checkCode(file, naga);
  const contract = file.requireContract();
  checkHooks(file, naga);
  const schema = reflect(file);
  checkWebgl2Limits(file, schema.textures, naga);

  const shader = naga.translate(file.bound() + contractStub(contract) + file.hooks.map(hookStub).join(''), ENTRY_POINT);
  if (typeof shader !== 'string') throw locateUnsupportedCode(file, naga, shader);
  return { wgsl: file.unbound(), glsl: linkGlsl(shader, file, contract, schema), ...schema };
}

function checkCode(file: WgslFile, naga: Naga): void {
  const diagnostic = naga.check(file.bound() + contractStub(file.contract));
  if (!diagnostic) return;
  // Without a function to run, the contract's types are missing, and naga would complain of those.
  if (diagnostic.reason.startsWith('no definition')) file.requireContract();
  const lastLine = file.tokens.at(-1)?.line ?? 1;
  throw new SourceError(diagnostic.lines.find((line) => line <= lastLine) ?? lastLine, diagnostic.reason);
}

function checkHooks(file: WgslFile, naga: Naga): void {
  for (const hook of file.hooks) {
    const declaration = file.find(hook.name)!;
    const fits = (stage: typeof hook.stage): boolean =>
      !naga.check(file.bound() + contractStub(file.contract) + hookStub({ ...hook, stage }));
    const needs = withDependencies(file.declarations, [declaration]);
    const pixelCall = hook.stage === 'vertex' ? findPixelCall(file.requireContract(), needs) : undefined;
    if (fits(hook.stage) && !pixelCall) continue;
    if (!fits('fragment')) throw new SourceError(lineOf(declaration), `Declare this as ${signatureOf(hook)}.`);

    const cause = pixelCall ?? tokensOf(needs).find(({ text }) => NEEDS_PIXELS.test(text));
    const { text, line } = cause ?? declaration.tokens[0];
    const advice = text.startsWith('texture') ? ' Use textureSampleLevel.' : '';
    throw new SourceError(line, `${hook.name} runs for vertices, and ${text} works only for pixels.${advice}`);
  }
}

/** naga doesn't say where a feature that GLSL lacks is used, so this finds the smallest part that still fails. */
function locateUnsupportedCode(file: WgslFile, naga: Naga, { reason }: Diagnostic): SourceError {
  const stub = contractStub(file.contract);
  const [least] = file.declarations
    .map((declaration) => ({ declaration, needs: withDependencies(file.declarations, [declaration]) }))
    .filter(({ needs }) => typeof naga.translate(file.bound(needs) + stub, ENTRY_POINT) !== 'string')
    .sort((a, b) => a.needs.length - b.needs.length);
  const cause = least?.declaration ?? file.declarations[0];
  return new SourceError(lineOf(cause), `WebGL2 can't run ${cause.names[0]}. ${reason}.`);
}

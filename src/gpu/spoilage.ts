import type { Pass } from '../backend/pass';
import type { Ledger } from './ledger';

/** Says which frames may have come out wrong: those since `frame` that used a resource for which `isBad` holds. */
export interface Spoilage {
  readonly frame: number;
  /** Left out, every frame on a screen is spoilt, and none in a render target. */
  readonly isBad?: (resource: object) => boolean;
}

/** The attachments, pipelines, buffers and textures that some passes use. */
export function resourcesOf(passes: readonly Pass[], ledger: Ledger): object[] {
  const all = passes.flatMap((pass) => [
    ...attachmentsOf(pass),
    ...pass.draws.slice(0, pass.drawCount).flatMap((draw) => resourcesOfDraw(draw, ledger)),
  ]);
  return [...new Set(all)];
}

export function attachmentsOf({ colors, depth }: Pass): object[] {
  return [depth?.target, ...colors.flatMap(({ target, resolve }) => [target, resolve])].flatMap((each) => each ?? []);
}

export function resourcesOfDraw(draw: Pass['draws'][number], ledger: Ledger): object[] {
  const { pipeline, indexBuffer = [], vertexBuffers, bindings } = draw;
  const bound = bindings.flatMap((group) => ledger.bindings.get(group)!.resources);
  const memory = bound.map((resource) => ('texture' in resource ? resource.texture : resource));
  return [pipeline, indexBuffer, vertexBuffers, memory].flat();
}

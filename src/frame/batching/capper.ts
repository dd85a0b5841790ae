import type { Mesh } from '../../geometry/mesh';
import type { PipelineRecipe } from '../../gpu/pipeline-cache';
import { CAPPER } from '../../scene/seams';
import type { Section } from '../../scene/section';
import type { MeshRecipe } from './mesh-recipe';
import type { PassSetup } from './pass-setup';

/** The frame's side of a `Cap`. */
export interface ShaderCapper {
  isClosed(mesh: Mesh): boolean;
  /** The pipelines that draw a mesh again, with the same buffers and bindings, to fill its cuts. */
  recipesFor(setup: PassSetup, recipe: MeshRecipe): readonly PipelineRecipe[];
}

export function capperOf(section: Section | undefined): ShaderCapper | undefined {
  return section?.cap?.[CAPPER] as ShaderCapper | undefined;
}

import type { Mesh } from '../../geometry/mesh';
import type { PipelineRecipe } from '../../gpu/pipeline-cache';
import { CAPPER } from '../../scene/seams';
import type { Section } from '../../scene/section';
import type { MeshRecipe } from './mesh-recipe';
import type { PassSetup } from './pass-setup';

export interface CappedRecipes {
  /** Takes the place of the mesh's own. */
  readonly surface: PipelineRecipe;
  /** These draw the mesh again, with the same buffers and bindings, to fill its cuts. */
  readonly caps: readonly PipelineRecipe[];
}

/** The frame's side of a `Cap`. */
export interface ShaderCapper {
  isClosed(mesh: Mesh): boolean;
  recipesFor(setup: PassSetup, recipe: MeshRecipe): CappedRecipes;
}

export function capperOf(section: Section | undefined): ShaderCapper | undefined {
  return section?.cap?.[CAPPER] as ShaderCapper | undefined;
}

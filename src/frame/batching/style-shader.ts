import type { MeshExtras } from '../../gpu/mesh-packing';
import type { PipelineRecipe } from '../../gpu/pipeline-cache';
import type { MaterialState } from '../../materials/material-state';

/** What a style of points or of lines changes in their pipeline. */
export interface StyleShader {
  /** Adds what it needs of a mesh. It is `memoize`d. */
  extend?(extras: MeshExtras): MeshExtras;
  apply(recipe: PipelineRecipe): PipelineRecipe;
}

/** The material's style for elements that have so many corners. */
export function styleOf({ pointShader, lineShader }: MaterialState, corners: number): StyleShader | undefined {
  return [pointShader, lineShader][corners - 1] as StyleShader | undefined;
}

import { memoize } from '../base/memoize';
import type { MaterialType } from './material-type';

export const ALPHA_MODES = ['opaque', 'mask', 'blend', 'add'] as const;

export type AlphaMode = (typeof ALPHA_MODES)[number];

/** All of a material that a pipeline depends on. Materials that can share a pipeline have the same state object. */
export interface MaterialState {
  readonly type: MaterialType;
  readonly alphaMode: AlphaMode;
  readonly isTransparent: boolean;
  readonly cull: 'none' | 'back' | 'front';
  readonly depthTest: boolean;
  readonly depthWrite: boolean;
  readonly depthBias: number;
  /** The names of the textures that are set, in the type's order. */
  readonly maps: readonly string[];
}

export function isTransparent(alphaMode: AlphaMode): boolean {
  return alphaMode === 'blend' || alphaMode === 'add';
}

export const materialState = /* @__PURE__ */ memoize(
  (
    type: MaterialType,
    alphaMode: AlphaMode,
    cull: MaterialState['cull'],
    depthTest: boolean,
    depthWrite: boolean,
    depthBias: number,
    ...maps: string[]
  ): MaterialState => {
    return { type, alphaMode, isTransparent: isTransparent(alphaMode), cull, depthTest, depthWrite, depthBias, maps };
  },
);

/** The order in which states draw. Those that ignore depth come last, and so draw on top. */
export function compareStates(a: MaterialState | undefined, b: MaterialState | undefined): number {
  if (a === b) return 0;
  if (!a || !b) return a ? 1 : -1;
  return (
    +b.depthTest - +a.depthTest ||
    a.type.id - b.type.id ||
    compareText(a.alphaMode, b.alphaMode) ||
    compareText(a.cull, b.cull) ||
    +a.depthWrite - +b.depthWrite ||
    a.depthBias - b.depthBias ||
    compareText(a.maps.join(), b.maps.join())
  );
}

function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

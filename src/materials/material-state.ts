import { memoize } from '../base/memoize';
import type { MaterialType } from './material-type';

export const ALPHA_MODES = ['opaque', 'mask', 'blend', 'add'] as const;

export type AlphaMode = (typeof ALPHA_MODES)[number];

/** The one bit of `MaterialState.layers` that means the same for every type. */
export const TRANSMISSION_LAYER = 1;

/** The modes that draw each pixel whole or not at all. */
export type SolidMode = 'opaque' | 'mask';

/** All of a material that a pipeline depends on. Materials that can share a pipeline have the same state object. */
export interface MaterialState {
  readonly type: MaterialType;
  readonly alphaMode: AlphaMode;
  readonly isTransparent: boolean;
  /** Set where the material blends only to fade out. It then reads its texture's alpha as this mode does. */
  readonly fades: SolidMode | undefined;
  readonly cull: 'none' | 'back' | 'front';
  readonly depthTest: boolean;
  readonly depthWrite: boolean;
  readonly depthBias: number;
  /** Whether any of its textures has the `'nearest'` filter. */
  readonly isUnfiltered: boolean;
  /** The frame's `StyleShader`s for its points and its lines, if it has such styles. */
  readonly pointShader: object | undefined;
  readonly lineShader: object | undefined;
  /** A bit for each of the type's optional layers that the material has. */
  readonly layers: number;
  /** Whether it shows what is behind it through itself. It is then sorted, though it needn't blend. */
  readonly transmits: boolean;
  /** The names of the textures that are set, in the type's order. */
  readonly maps: readonly string[];
  /** For each of those, the place in that list of the first that holds the same texture. */
  readonly images: readonly number[];
}

export function isTransparent(alphaMode: AlphaMode): boolean {
  return alphaMode === 'blend' || alphaMode === 'add';
}

export const materialState = /* @__PURE__ */ memoize(
  (
    type: MaterialType,
    alphaMode: AlphaMode,
    fades: SolidMode | undefined,
    cull: MaterialState['cull'],
    depthTest: boolean,
    depthWrite: boolean,
    depthBias: number,
    isUnfiltered: boolean,
    pointShader: object | undefined,
    lineShader: object | undefined,
    layers: number,
    ...mapsThenImages: (string | number)[]
  ): MaterialState => {
    const depth = { depthTest, depthWrite, depthBias };
    const alpha = { alphaMode, isTransparent: isTransparent(alphaMode), fades };
    const maps = mapsThenImages.slice(0, mapsThenImages.length / 2) as string[];
    const images = mapsThenImages.slice(maps.length) as number[];
    const transmits = !!(layers & TRANSMISSION_LAYER || type.transmits);
    return { type, ...alpha, cull, ...depth, isUnfiltered, pointShader, lineShader, layers, transmits, maps, images };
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
    compareText(a.fades ?? '', b.fades ?? '') ||
    compareText(a.cull, b.cull) ||
    +a.depthWrite - +b.depthWrite ||
    a.depthBias - b.depthBias ||
    +a.isUnfiltered - +b.isUnfiltered ||
    a.layers - b.layers ||
    compareText(a.maps.join(), b.maps.join()) ||
    compareText(a.images.join(), b.images.join())
  );
}

function compareText(a: string, b: string): number {
  if (a === b) return 0;
  return a < b ? -1 : 1;
}

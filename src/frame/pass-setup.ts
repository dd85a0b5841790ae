import type { TextureFormat } from '../backend/resources';
import type { Bindings } from '../gpu/bindings';
import type { Program, Step } from '../shading/program';

/** What every draw of one pass has in common. It is replaced, never edited, when any of that changes. */
export interface PassSetup {
  /** Equal for setups that can share pipelines. */
  readonly variant: string;
  /** Left out for a pass that draws shadow casters, and writes only depth. */
  readonly colorFormat?: TextureFormat;
  readonly samples: 1 | 4;
  readonly slopeBias?: number;
  /** Group 0, which starts with `VIEW_SLOT`. */
  readonly bindings: Bindings;
  readonly constants?: Program['constants'];
  /** Steps that turn `surface` into `color`, for materials that are lit. */
  readonly lighting?: readonly Step[];
  /** Steps that alter `color` for every material, while its alpha is still straight. */
  readonly finishing?: readonly Step[];
}

/** What a material holds of the optional styles for points and lines. */
import { invalid, type Owner } from '../math/checks';

export const POINT_SHADER = Symbol('pointShader');
export const LINE_SHADER = Symbol('lineShader');

/** What a `PointStyle` says. */
export interface PointSettings {
  readonly shape: 'square' | 'round';
  /** Those of the material's `pointSize`. */
  readonly units: 'pixels' | 'world';
  /** @internal The frame's `StyleShader`. */
  readonly [POINT_SHADER]: object;
}

/** What `Dashes` say, in the mesh's own units. */
export interface DashSettings {
  readonly length: number;
  readonly gap: number;
  readonly offset: number;
  /** @internal The frame's `StyleShader`. */
  readonly [LINE_SHADER]: object;
}

export function checkStyle<Style extends object>(
  owner: Owner,
  setting: string,
  style: Style | undefined,
  shader: symbol,
  className: string,
): Style | undefined {
  if (style != null && !(shader in Object(style))) throw invalid(owner, setting, style, `new ${className}({ … })`);
  return style ?? undefined;
}

/** The names that each gizmo's style may have. */
import { OptionNames } from '../../math/option-names';
import type { OptionKinds } from '../../math/options';
import type { Mat4, Vec3 } from '../../math/vectors';
import type { Transform } from '../../scene/transform';
import type { GizmoStyle } from './gizmo-pen';

const STYLE: OptionKinds<GizmoStyle> = { color: 'any', width: 'number', depthTest: 'boolean', layers: 'number' };

export const LINE = new OptionNames<GizmoStyle>(STYLE);
export const DOT = new OptionNames<Omit<GizmoStyle, 'width'> & { size?: number }>({
  color: 'any',
  size: 'number',
  depthTest: 'boolean',
  layers: 'number',
});
export const POLYLINE = new OptionNames<GizmoStyle & { closed?: boolean }>({ ...STYLE, closed: 'boolean' });
export const ARROW = new OptionNames<GizmoStyle & { headSize?: number }>({ ...STYLE, headSize: 'number' });
export const AXES = new OptionNames<GizmoStyle & { size?: number }>({ ...STYLE, size: 'number' });
export const GRID = new OptionNames<GizmoStyle & { size?: number; divisions?: number; center?: Vec3; normal?: Vec3 }>({
  ...STYLE,
  size: 'number',
  divisions: 'number',
  center: 'object',
  normal: 'object',
});
export const CIRCLE = new OptionNames<GizmoStyle & { normal?: Vec3 }>({ ...STYLE, normal: 'object' });
export const BOX = new OptionNames<GizmoStyle & { transform?: Transform | Mat4 }>({ ...STYLE, transform: 'object' });
export const FRUSTUM = new OptionNames<GizmoStyle & { aspect?: number; far?: number }>({
  ...STYLE,
  aspect: 'number',
  far: 'number',
});

import { mat4, vec3 } from 'gl-matrix';
import { Stateful } from '../../base/stateful';
import type { DrawContext } from '../../frame/batching/draw-context';
import type { FrameRequest } from '../../frame/frame-request';
import type { ViewUniforms } from '../../frame/view-uniforms';
import type { Mesh } from '../../geometry/mesh';
import { checkBoolean, checkInteger, checkType, invalid } from '../../math/checks';
import type { OptionNames } from '../../math/option-names';
import { unproject, writeCornerDepths } from '../../math/projection';
import type { Mat4, Point, Vec3 } from '../../math/vectors';
import type { Renderer } from '../../renderer/renderer';
import { aspectOf, Camera, readCamera, SHOWN_IN } from '../../scene/camera';
import type { SceneNode } from '../../scene/scene-node';
import type { Transform } from '../../scene/transform';
import { checkLength, checkNumeric, requestOf } from '../calls/arguments';
import { DoubleBuffer } from '../calls/double-buffer';
import { GizmoPen, type GizmoStyle } from './gizmo-pen';
import { GizmoRenderer } from './gizmo-renderer';
import * as styles from './gizmo-styles';

const NO_STYLE = {};
const ORIGIN: Point = [0, 0, 0];
const AXES: Point[] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];
const AXIS_COLORS = ['#f0484e', '#6cc644', '#3f8cff'];
const CIRCLE_SEGMENTS = 64;
const MAX_DIVISIONS = 10000;
/** How far the frustum is drawn for a camera whose far plane is at infinity. */
const DEFAULT_FAR = 1000;

const point: Point = [0, 0, 0];
const corners = /* @__PURE__ */ Array.from({ length: 8 }, (): Point => [0, 0, 0]);
const cornerDepths = new Float64Array(8);
const projection = new Float64Array(16);
const matrix = new Float64Array(16);

const at = (x: number, y: number, z: number): Point => vec3.set(point, x, y, z) as Point;

class GizmoOverlay extends DoubleBuffer<GizmoPen> {
  constructor(request: FrameRequest) {
    super(request, GizmoPen);
  }

  farthestDepth(view: ViewUniforms): number {
    return this.shown.tested.farthestDepth(view);
  }

  addDraws(context: DrawContext): void {
    this.#rendererIn(context)?.add(context, this.shown);
  }

  addDrawsOnTop(context: DrawContext): void {
    this.#rendererIn(context)?.addOnTop();
  }

  #rendererIn({ cache }: DrawContext): GizmoRenderer | undefined {
    return this.shown.tested.count || this.shown.onTop.count ? cache.get(GizmoRenderer) : undefined;
  }
}

/**
 * Smooth lines and dots in the world, as wide in CSS pixels at any distance. Calls copy their arguments, and are drawn
 * by the next `render` alone. One with NaN, or with `min` beyond `max`, draws nothing.
 */
export class Gizmos extends Stateful {
  readonly #renderer: Renderer;
  readonly #overlay: GizmoOverlay;

  constructor(renderer: Renderer) {
    super();
    this.#overlay = requestOf('Gizmos', renderer).overlay(GizmoOverlay);
    this.#renderer = renderer;
  }

  /** Its ends are round, so a line of no length is a dot. */
  line(from: Vec3, to: Vec3, style: GizmoStyle = NO_STYLE): void {
    this.#pen('Gizmos.line', style, styles.LINE).moveTo(from).lineTo(to);
  }

  /** `size` is the diameter in CSS pixels. Default 6. */
  dot(position: Vec3, style: Omit<GizmoStyle, 'width'> & { size?: number } = NO_STYLE): void {
    styles.DOT.check('Gizmos.dot', style);
    const size = checkNumeric('Gizmos.dot', 'size', style.size ?? 6);
    this.#overlay.next.begin('Gizmos.dot', style, size).moveTo(position).lineTo(position);
  }

  /** Joins the points in order, and if it is `closed`, the last to the first. */
  polyline(points: readonly Vec3[], style: GizmoStyle & { closed?: boolean } = NO_STYLE): void {
    const pen = this.#pen('Gizmos.polyline', style, styles.POLYLINE);
    const closed = checkBoolean('Gizmos.polyline', 'closed', style.closed ?? false);
    if (!Array.isArray(points)) throw invalid('Gizmos.polyline', 'points', points, 'an array of [x, y, z]');
    if (points.length < 2) return;
    pen.moveTo(points[0]);
    for (let i = 1; i < points.length; i++) pen.lineTo(points[i]);
    if (closed) pen.closeAt(points[0]);
  }

  /** `headSize` is the head's length in world units. Default: a fifth of the arrow's. */
  arrow(from: Vec3, to: Vec3, style: GizmoStyle & { headSize?: number } = NO_STYLE): void {
    const pen = this.#pen('Gizmos.arrow', style, styles.ARROW);
    checkNumeric('Gizmos.arrow', 'headSize', style.headSize ?? 0);
    pen.moveTo(from).lineTo(to);
    const length = vec3.length(vec3.subtract(point, from as vec3, to as vec3));
    if (!length) return;
    const head = style.headSize ?? length / 5;
    pen.facing(to, point);
    for (let barb = 0; barb < 4; barb++) {
      const angle = (barb * Math.PI) / 2;
      pen.moveTo(ORIGIN).lineTo(at(0.4 * head * Math.cos(angle), 0.4 * head * Math.sin(angle), head));
    }
  }

  /** A transform's X, Y and Z in red, green and blue, each `size` long in its space. Default: the world's, 1 long. */
  axes(transform?: Transform | Mat4, style: GizmoStyle & { size?: number } = NO_STYLE): void {
    const pen = this.#pen('Gizmos.axes', style, styles.AXES).within(transform);
    const size = checkNumeric('Gizmos.axes', 'size', style.size ?? 1);
    for (let axis = 0; axis < 3; axis++) {
      vec3.scale(point, AXES[axis], size);
      pen.useColor(style.color ?? AXIS_COLORS[axis]).moveTo(ORIGIN).lineTo(point);
    }
  }

  /** A square of side `size`, cut `divisions` times each way. By default both are 10, and it lies on the ground. */
  grid(style: GizmoStyle & { size?: number; divisions?: number; center?: Vec3; normal?: Vec3 } = NO_STYLE): void {
    const pen = this.#pen('Gizmos.grid', style, styles.GRID);
    const { size = 10, divisions = 10, center = ORIGIN, normal = AXES[1] } = style;
    if (Number.isNaN(divisions)) return;
    checkInteger('Gizmos.grid', 'divisions', divisions, 1, MAX_DIVISIONS);
    pen.facing(center, normal).require(checkNumeric('Gizmos.grid', 'size', size) > 0);
    for (let i = 0; i <= divisions; i++) {
      const across = size * (i / divisions - 0.5);
      pen.moveTo(at(across, -size / 2, 0)).lineTo(at(across, size / 2, 0));
      pen.moveTo(at(-size / 2, across, 0)).lineTo(at(size / 2, across, 0));
    }
  }

  /** `normal` is +Y unless given. */
  circle(center: Vec3, radius: number, style: GizmoStyle & { normal?: Vec3 } = NO_STYLE): void {
    const pen = this.#pen('Gizmos.circle', style, styles.CIRCLE);
    traceCircle(pen.facing(center, style.normal ?? AXES[1]), checkNumeric('Gizmos.circle', 'radius', radius));
  }

  /** A circle about each axis. */
  sphere(center: Vec3, radius: number, style: GizmoStyle = NO_STYLE): void {
    const pen = this.#pen('Gizmos.sphere', style, styles.LINE);
    checkNumeric('Gizmos.sphere', 'radius', radius);
    for (let axis = 0; axis < 3; axis++) traceCircle(pen.facing(center, AXES[axis]), radius);
  }

  /** The twelve edges of a box, in the space of `transform` if there is one. */
  box(box: { min: Vec3; max: Vec3 }, style: GizmoStyle & { transform?: Transform | Mat4 } = NO_STYLE): void {
    const min = checkLength('Gizmos.box', 'min', box?.min, 3);
    const max = checkLength('Gizmos.box', 'max', box.max, 3);
    const pen = this.#pen('Gizmos.box', style, styles.BOX).within(style.transform);
    for (let i = 0; i < 8; i++) {
      for (let axis = 0; axis < 3; axis++) corners[i][axis] = (i & (1 << axis) ? max : min)[axis];
    }
    traceCorners(pen.require(min[0] <= max[0] && min[1] <= max[1] && min[2] <= max[2]));
  }

  /** A mesh's bounds, as `transform` places them; or a node's `worldBounds`. */
  bounds(of: Mesh | SceneNode, style: GizmoStyle & { transform?: Transform | Mat4 } = NO_STYLE): void {
    const box = (of as SceneNode)?.worldBounds ?? (of as Mesh)?.bounds;
    if (!box) throw invalid('Gizmos.bounds', 'the subject', of, 'a Mesh or a scene node');
    styles.BOX.check('Gizmos.bounds', style);
    this.box(box, style);
  }

  /** What a camera sees, out to `far`. By default that is its own, and `aspect` its last view's or the canvas's. */
  frustum(camera: Camera, style: GizmoStyle & { aspect?: number; far?: number } = NO_STYLE): void {
    const pen = this.#pen('Gizmos.frustum', style, styles.FRUSTUM);
    checkType('Gizmos.frustum', 'camera', camera, Camera as never, 'a camera');
    const { aspect = aspectOf(camera[SHOWN_IN].main() ?? this.#renderer.size), far } = style;
    checkNumeric('Gizmos.frustum', 'far', far ?? 0);
    if (!(checkNumeric('Gizmos.frustum', 'aspect', aspect) > 0 && aspect < Infinity)) return;
    readCamera(camera, aspect, matrix, projection);
    writeCornerDepths(cornerDepths, projection);
    for (let i = 0; i < 8; i++) {
      const own = cornerDepths[i] < Infinity ? cornerDepths[i] : DEFAULT_FAR;
      unproject(corners[i], projection, i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? (far ?? own) : own);
    }
    mat4.invert(matrix, matrix);
    traceCorners(pen.within(matrix));
  }

  #pen<Style extends GizmoStyle>(owner: string, style: Style, names: OptionNames<Style>): GizmoPen {
    names.check(owner, style);
    return this.#overlay.next.begin(owner, style, checkNumeric(owner, 'width', style.width ?? 1));
  }
}

function traceCircle(pen: GizmoPen, radius: number): void {
  pen.require(radius >= 0).moveTo(at(radius, 0, 0));
  for (let i = 1; i < CIRCLE_SEGMENTS; i++) {
    const angle = (2 * Math.PI * i) / CIRCLE_SEGMENTS;
    pen.lineTo(at(radius * Math.cos(angle), radius * Math.sin(angle), 0));
  }
  pen.closeAt(at(radius, 0, 0));
}

/** Joins each pair of `corners` whose numbers differ in one bit. */
function traceCorners(pen: GizmoPen): void {
  for (let i = 0; i < 8; i++) {
    for (let bit = 1; bit < 8; bit *= 2) if (!(i & bit)) pen.moveTo(corners[i]).lineTo(corners[i | bit]);
  }
}

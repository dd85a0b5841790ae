import fragmentGlsl from '../../../shaders-glsl/gizmos/line-fragment.glsl';
import vertexGlsl from '../../../shaders-glsl/gizmos/line-vertex.glsl';
import fragmentWgsl from '../../../shaders-wgsl/gizmos/line-fragment.wgsl';
import vertexWgsl from '../../../shaders-wgsl/gizmos/line-vertex.wgsl';
import type { BlendSource } from '../../frame/batching/blend-list';
import type { DrawContext } from '../../frame/batching/draw-context';
import { blankDraw } from '../../gpu/draw-list';
import type { Gpu } from '../../gpu/gpu';
import { DISPLAY_COLOR } from '../../shading/tone-mask';
import { QUAD_RECORDS } from '../quads/records';
import { ViewQuads, type QuadProgram } from '../quads/view-quads';
import { LINE_LENGTH, type GizmoPen } from './gizmo-pen';

const LINES: QuadProgram = {
  label: 'Gizmo lines',
  constants: { IN_WORLD: true, LINE_TEXELS: { uint: LINE_LENGTH / 4 } },
  slots: [],
  groups: [],
  varyings: {},
  flatVaryings: { v_ends: 'vec4', v_color: 'vec4', v_joins: 'vec2', v_radius: 'float' },
  vertex: [{ call: 'placeLine', wgsl: vertexWgsl, glsl: vertexGlsl, uses: [QUAD_RECORDS] }],
  fragment: [{ call: 'shadeLine', wgsl: fragmentWgsl, glsl: fragmentGlsl, uses: [DISPLAY_COLOR] }],
};

/** A line is drawn after everything else at the same depth. */
const LAST_RANK = 2 ** 32 - 1;

/** Draws a frame's gizmos in one view. */
export class GizmoRenderer implements BlendSource {
  readonly #quads: ViewQuads;
  readonly #tested = blankDraw();
  readonly #onTop = blankDraw();
  #pen: GizmoPen | undefined;
  #layers = 0;

  constructor(gpu: Gpu) {
    this.#quads = new ViewQuads(gpu, LINES, LINE_LENGTH);
  }

  add(context: DrawContext, pen: GizmoPen): void {
    const { view, blended } = context;
    const layers = (this.#layers = context.content.layers | 0);
    const testedCount = pen.tested.countIn(layers), onTopCount = pen.onTop.countIn(layers);
    this.#pen = undefined;
    if (!testedCount && !onTopCount) return;
    this.#quads.begin(context, testedCount + onTopCount);
    if (testedCount) this.#quads.prepare(this.#tested, false);
    if (onTopCount) this.#quads.prepare(this.#onTop, true);
    this.#pen = pen;
    for (let line = 0; line < pen.tested.count; line++) {
      if (!pen.tested.showsIn(line, layers)) continue;
      // A line sorts by its far end, so that a long one, such as a grid's, never shows through a label that is on it.
      blended.add(this, line, 0, pen.tested.farthestDepth(view, line, line + 1), LAST_RANK);
    }
  }

  drawBlended(line: number): void {
    this.#quads.add(this.#tested, this.#pen!.tested, line);
  }

  addOnTop(): void {
    const lines = this.#pen?.onTop;
    for (let line = 0; lines && line < lines.count; line++) {
      if (lines.showsIn(line, this.#layers)) this.#quads.add(this.#onTop, lines, line);
    }
  }

  release(): void {
    this.#quads.release();
  }
}

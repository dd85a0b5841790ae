import type { Pass } from '../backend/pass';
import type { Rectangle, TextureFormat } from '../backend/resources';
import type { DeviceTexture, Gpu } from '../gpu/gpu';
import { ScratchTexture } from '../gpu/scratch-texture';
import { ViewLighting } from '../lighting/view-lighting';
import { MeshPass, type Subject } from './mesh-pass';
import type { Overlay } from './overlay';
import type { KeptView } from './view';

/** What a view's light is drawn into. */
export interface Film {
  format: TextureFormat;
  samples: 1 | 4;
  /** What light is multiplied by before it is stored. */
  lightScale: number;
  pixelRatio: number;
  /** The whole view in its destination's pixels, and the part of that which lies inside the destination. */
  readonly full: Rectangle;
  readonly shown: Rectangle;
  /** Whether nothing lies behind the view but black. */
  opaque: boolean;
}

/** Draws one view's light into a texture of its own. */
export class ViewPainter {
  readonly meshes: MeshPass;
  readonly #lighting: ViewLighting;
  readonly #color: ScratchTexture;
  readonly #samples: ScratchTexture;
  readonly #depth: ScratchTexture;
  readonly #background = new Float32Array(4);
  readonly #pass = { label: 'View', colors: [{}], depth: { clear: 1, discard: true }, drawCount: 0 } as unknown as Pass;

  constructor(gpu: Gpu) {
    this.meshes = new MeshPass(gpu);
    this.#pass.colors[0].clear = this.#background;
    this.#lighting = new ViewLighting(this.meshes);
    this.#color = new ScratchTexture(gpu, 'View');
    this.#samples = new ScratchTexture(gpu, 'View samples');
    this.#depth = new ScratchTexture(gpu, 'View depth');
  }

  /** Lists the view's draws, and readies on the device all that they need. */
  list(view: KeptView, subject: Subject, overlays: readonly Overlay[], film: Film): void {
    const { meshes } = this;
    subject.index.update();
    subject.calls?.tidy();
    this.#focus(view, film);
    meshes.addOpaque(this.#lighting.update(view.scene, subject, film), subject);
    drawOverlays(overlays, 'drawInView', meshes);
    meshes.addBlended();
    drawOverlays(overlays, 'drawOverView', meshes);
  }

  /** Queues the listed draws. The texture holds premultiplied linear light, times the film's scale. */
  queue({ scene: { background } }: KeptView, film: Film): DeviceTexture {
    const { format, samples, shown: { width, height } } = film;
    const pass = this.#pass;
    const alpha = background?.[3] ?? 0;
    for (let i = 0; i < 3; i++) this.#background[i] = (background?.[i] ?? 0) * alpha * film.lightScale;
    this.#background[3] = film.opaque ? 1 : alpha;

    const color = this.#color.fit(format, width, height);
    const attachment = pass.colors[0];
    attachment.target = (samples > 1 ? this.#samples.fit(format, width, height, samples) : color).handle;
    attachment.resolve = samples > 1 ? color.handle : undefined;
    attachment.discard = samples > 1;
    pass.depth!.target = this.#depth.fit('depth32float', width, height, samples).handle;
    this.meshes.queue(pass);
    return color;
  }

  release(): void {
    for (const part of [this.meshes, this.#lighting, this.#color, this.#samples, this.#depth]) part.release();
  }

  #focus({ camera }: KeptView, { full, shown, pixelRatio, lightScale }: Film): void {
    const { lens } = this.meshes;
    const { projection } = lens;
    camera.viewMatrix(lens.worldToView);
    camera.projectionMatrix(full.width / full.height, projection);
    // Where the view reaches past its destination, clip space is narrowed to the part that shows.
    const shiftX = 2 * (full.x - shown.x) + full.width - shown.width;
    const shiftY = 2 * (full.y - shown.y) + full.height - shown.height;
    for (let at = 0; at < 16; at += 4) {
      projection[at] = (projection[at] * full.width + projection[at + 3] * shiftX) / shown.width;
      projection[at + 1] = (projection[at + 1] * full.height - projection[at + 3] * shiftY) / shown.height;
    }
    lens.focus(shown.width, shown.height, pixelRatio, lightScale);
  }
}

function drawOverlays(overlays: readonly Overlay[], phase: 'drawInView' | 'drawOverView', pass: MeshPass): void {
  for (let i = 0; i < overlays.length; i++) {
    try {
      overlays[i][phase]?.(pass);
    } catch (error) {
      pass.subject.faults.report(error);
    }
  }
}

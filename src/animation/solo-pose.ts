import { POSITION, ROTATION, SCALE } from '../math/affine';
import type { SceneNode } from '../scene/scene-node';
import { SET_PART, type Transform } from '../scene/transform';
import { CHANNELS, type Playback } from './playback';
import type { Playhead } from './playhead';
import { sampleTrack, type OwnedTrack } from './track';

const PARTS: Partial<Record<string, number>> = { position: POSITION, rotation: ROTATION, scale: SCALE };
/** The room for each track's value. */
const STRIDE = 4;

/**
 * The pose of a clip that plays alone at full weight, and only moves nodes, as most of a crowd does. With nothing to
 * blend it needs no channels, each of which is several trips to memory.
 */
export class SoloPose {
  readonly #tracks: OwnedTrack[] = [];
  readonly #transforms: Transform[] = [];
  readonly #parts: number[] = [];
  readonly #values: Float64Array;

  constructor({ clip, [CHANNELS]: channels }: Playback) {
    for (const [k, channel] of channels.entries()) {
      if (!channel) continue;
      this.#tracks.push(clip.tracks[k]);
      this.#transforms.push((channel.binding.subject as SceneNode).transform);
      this.#parts.push(PARTS[clip.tracks[k].property]!);
    }
    this.#values = new Float64Array(STRIDE * this.#tracks.length);
  }

  /** Whether each track that has found its node moves a part of its transform, and no two move the same one. */
  static suits({ clip, [CHANNELS]: channels }: Playback): boolean {
    const found = channels.filter(Boolean);
    const movesNodes = channels.every((channel, k) => !channel || clip.tracks[k].property in PARTS);
    return movesNodes && new Set(found).size === found.length;
  }

  sample(playhead: Playhead): void {
    const tracks = this.#tracks;
    for (let k = 0; k < tracks.length; k++) sampleTrack(tracks[k], playhead, this.#values, STRIDE * k);
  }

  /** It is a loop of its own, so that the processor can fetch several transforms at once. */
  write(): void {
    const transforms = this.#transforms;
    for (let k = 0; k < transforms.length; k++) transforms[k][SET_PART](this.#parts[k], this.#values, STRIDE * k);
  }
}

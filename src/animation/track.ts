import { DiptychError } from '../backend/error';
import { sameNumbers } from '../base/arrays';
import { checkChoice, invalid, isFloat, type Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Floats } from '../math/vectors';
import { findArcs, followArc, normalize } from './arcs';
import type { Playhead } from './playhead';
import { parseProperty, type ParsedProperty, type TrackProperty } from './track-property';

export const PARSED = Symbol('parsed');
const ARCS = Symbol('arcs');

export type Interpolation = 'step' | 'linear' | 'cubic';

/** How one property of one node or material changes with time. */
export interface Track<Numbers = ArrayLike<number>> {
  /** The node's name. A material's track takes the name of the material, or of a node that shows it. */
  readonly target: string;
  /** `'rotation'` is a quaternion, `'weights'` has a number for each morph target, and colours are linear. */
  readonly property: TrackProperty;
  /** Of the keys, in seconds and in order. */
  readonly times: Numbers;
  /** One value for each key. A cubic key has three: the slope before it, its value, and the slope after it. */
  readonly values: Numbers;
  /** Default `'linear'`. A `'visible'` track can only step. */
  readonly interpolation?: Interpolation;
}

export interface OwnedTrack extends Required<Track<Floats>> {
  readonly times: Float32Array;
  /** How many numbers a value has. */
  readonly size: number;
  /** @internal */
  readonly [PARSED]: ParsedProperty;
  /** @internal */
  readonly [ARCS]: Float64Array | undefined;
}

const TRACK_OPTIONS: OptionKinds<Track> = {
  target: 'string',
  property: 'string',
  times: 'object',
  values: 'object',
  interpolation: 'string',
};

/** Checks a track and copies its keys. It shares the times of the `previous` one, where they are equal. */
export function ownTrack(owner: Owner, track: Track, previous: OwnedTrack | undefined): OwnedTrack {
  const { target, property } = checkOptions(owner, track, TRACK_OPTIONS);
  if (target === undefined) throw invalid(owner, 'target', target, 'the name of a node');
  const parsed = parseProperty(owner, property);
  const choices: Interpolation[] = property === 'visible' ? ['step'] : ['linear', 'step', 'cubic'];
  const interpolation = checkChoice(owner, 'interpolation', track.interpolation ?? choices[0], choices);
  const fault = (cause: string): DiptychError =>
    new DiptychError('invalid-animation', `${owner}: the ${property} track of "${target}" ${cause}.`);

  const given = new Float32Array(track.times);
  const times = previous && sameNumbers(previous.times, given) ? previous.times : given;
  // Floats would round a position that lies far from the origin.
  const needsDoubles = property === 'position' && !(track.values instanceof Float32Array);
  const values = needsDoubles ? new Float64Array(track.values) : new Float32Array(track.values);
  if (!times.length) throw fault('has no keys. Give at least one');
  if (!times.every(isFloat) || !values.every(isFloat)) {
    throw fault('has NaN or Infinity, or a number beyond ±3.4e38. Give finite numbers');
  }
  if (times.some((time, key) => time < times[key - 1])) throw fault('goes back in time. Sort its keys');
  const valueCount = times.length * (interpolation === 'cubic' ? 3 : 1);
  const size = values.length / valueCount;
  const sizes = parsed.sizes ?? [Math.ceil(size)];
  if (!sizes.includes(size)) {
    const wanted = sizes.map((each) => each * valueCount).join(' or ');
    throw fault(`has ${values.length} numbers for ${times.length} ${interpolation} keys. Give ${wanted}`);
  }
  if (property === 'visible') values.forEach((value, key) => (values[key] = +!!value));
  const arcs = property === 'rotation' && interpolation === 'linear' ? findArcs(values) : undefined;
  // These are no options, so they are hidden from a copy of the track that is given to another clip.
  const hidden = { size: { value: size }, [PARSED]: { value: parsed }, [ARCS]: { value: arcs } };
  const owned = Object.defineProperties({ target, property, interpolation, times, values }, hidden);
  return Object.freeze(owned as OwnedTrack);
}

/** Writes the track's value from `out[to]` on. Outside its keys, the nearest one holds. */
export function sampleTrack(track: OwnedTrack, playhead: Playhead, out: Float64Array, to: number): void {
  playhead.locate(track.times);
  const arcs = track[ARCS];
  if (arcs) followArc(arcs, playhead, out, to);
  else interpolate(track, playhead, out, to);
}

function interpolate(track: OwnedTrack, { key, span, share: t }: Playhead, out: Float64Array, to: number): void {
  const { values, size, interpolation } = track;
  const end = to + size;
  const at = size * (interpolation === 'cubic' ? 3 * key + 1 : key);
  if (!span || interpolation === 'step') {
    for (let i = to, from = at; i < end; i++, from++) out[i] = values[from];
  } else if (interpolation === 'linear') {
    for (let i = to, from = at; i < end; i++, from++) out[i] = values[from] + t * (values[from + size] - values[from]);
  } else {
    const toNext = t * t * (3 - 2 * t);
    const leaving = span * t * (1 - t) * (1 - t);
    const arriving = span * t * t * (t - 1);
    for (let i = to, from = at; i < end; i++, from++) {
      const slopes = leaving * values[from + size] + arriving * values[from + 2 * size];
      out[i] = values[from] + toNext * (values[from + 3 * size] - values[from]) + slopes;
    }
  }
  if (track.property === 'rotation') normalize(out, to);
}

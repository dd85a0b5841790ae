/** The one check on every object of options that users pass in. */
import leven from 'leven';
import { DiptychError } from '../backend/error';
import { invalid, spell, type Owner } from './checks';

/** The `typeof` of an option's value. An option that takes several is `'any'`, and its owner checks it. */
type KindOf<Value> = [Value] extends [boolean]
  ? 'boolean'
  : [Value] extends [number]
    ? 'number'
    : [Value] extends [string]
      ? 'string'
      : [Value] extends [(...parameters: never[]) => unknown]
        ? 'function'
        : [Value] extends [object]
          ? 'object'
          : 'any';

/** Lists the options of an interface. The compiler refuses a list that lacks one, or that has one too many. */
export type OptionKinds<Options> = { readonly [Name in keyof Options & string]-?: KindOf<NonNullable<Options[Name]>> };

export type Kinds = Readonly<Record<string, string | undefined>>;

const EXPECTED: Kinds = { boolean: 'true or false', object: 'an array or an object' };

/** Names from three.js that are too far from ours to be found by their spelling. The first that fits is offered. */
const OUR_NAMES: Readonly<Record<string, readonly string[] | undefined>> = {
  alphaTest: ['alphaCutoff'],
  angle: ['outerAngle'],
  antialias: ['samples'],
  aoMap: ['occlusionTexture'],
  aoMapIntensity: ['occlusionStrength'],
  blending: ['alphaMode'],
  canvas: ['target', 'source'],
  castShadow: ['shadow'],
  dampingFactor: ['damping'],
  depth: ['size'],
  distance: ['range'],
  enableDamping: ['damping'],
  generateMipmaps: ['mipmaps'],
  height: ['size'],
  image: ['source'],
  index: ['indices'],
  magFilter: ['filter'],
  map: ['texture'],
  mapSize: ['size'],
  maxDistance: ['limits', 'far'],
  metalness: ['metallic'],
  metalnessMap: ['metallicRoughnessTexture'],
  minDistance: ['limits'],
  penumbra: ['innerAngle'],
  polygonOffset: ['depthBias'],
  quaternion: ['rotation'],
  roughnessMap: ['metallicRoughnessTexture'],
  side: ['doubleSided'],
  size: ['pointSize'],
  target: ['direction'],
  timeScale: ['speed'],
  toneMappingExposure: ['exposure'],
  transparent: ['alphaMode', 'alpha'],
  vertices: ['positions'],
  width: ['size'],
  widthSegments: ['segments'],
  heightSegments: ['rings', 'segments'],
  radialSegments: ['segments'],
};

/** Refuses anything but an object whose own keys are all in `kinds`, with values of those kinds or `undefined`. */
export function checkOptions<Options>(owner: Owner, options: Options, kinds: Kinds): Options {
  if (!canHoldOptions(options, kinds)) {
    const expected = `an object with any of: ${Object.keys(kinds).join(', ')}`;
    throw invalid(owner, 'the options argument', spell(options), expected);
  }
  for (const name in options) {
    const value = options[name];
    const kind = kinds[name];
    if (kind === typeof value || kind === 'any' || (kind && value === undefined)) continue;
    if (!Object.prototype.hasOwnProperty.call(options, name)) continue;
    if (typeof kind !== 'string') throw unknownName(owner, 'option', name, Object.keys(kinds));
    throw invalid(owner, name, spell(value), EXPECTED[kind] ?? `a ${kind}`);
  }
  return options;
}

/** The error for a name that isn't among `known`. It offers the nearest that is, or lists them if none is near. */
export function unknownName(owner: Owner, what: string, name: string, known: readonly string[]): DiptychError {
  const nearest = nearestName(name, known);
  const cure = nearest ? `Did you mean "${nearest}"?` : `It has ${known.join(', ') || 'none'}.`;
  return new DiptychError('invalid-value', `${owner} has no ${what} "${name}". ${cure}`);
}

function canHoldOptions(value: unknown, kinds: Kinds): boolean {
  if (typeof value !== 'object' || !value || Array.isArray(value)) return false;
  if (!(Symbol.toStringTag in value)) return true;
  // A `Transform` has options as its properties. A promise has none, and an asset, a node or an element has an id.
  if ('id' in value) return false;
  for (const name in kinds) if (name in value) return true;
  return false;
}

function nearestName(name: string, known: readonly string[]): string | undefined {
  const ours = OUR_NAMES[name]?.find?.((each) => known.includes(each));
  if (ours) return ours;

  const wanted = name.replace(/Map$/, 'Texture').toLowerCase();
  const distances = known.map((each) => leven(wanted, each.toLowerCase()));
  const least = Math.min(...distances);
  if (least <= Math.max(wanted.length / 3, 1)) return known[distances.indexOf(least)];
  return known.find((each) => wanted.length > 2 && each.toLowerCase().includes(wanted));
}

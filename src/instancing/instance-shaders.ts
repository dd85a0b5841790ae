/** How instances reach the vertex shader. */
import placeGlsl from '../../shaders-glsl/instancing/place-by-streams.glsl';
import tintGlsl from '../../shaders-glsl/instancing/tint.glsl';
import placeWgsl from '../../shaders-wgsl/instancing/place-by-streams.wgsl';
import tintWgsl from '../../shaders-wgsl/instancing/tint.wgsl';
import { memoize } from '../base/memoize';
import { BY_RECORD, RECORD, type Placement } from '../frame/batching/placement';
import { uniformSlot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { defineVertexFields, type AttributeType, type VertexFields } from '../shading/vertex-fields';
import { STREAM_FORMATS, type StreamFormat } from './stream';

/** Applies `i_color` and `i_uvRect` to the vertex. */
const TINT: Step = { call: 'tintInstance', wgsl: tintWgsl, glsl: tintGlsl };
const PLACE_BY_STREAMS: Step = { call: 'placeByStreams', wgsl: placeWgsl, glsl: placeGlsl };

export const INSTANCER = defineStruct('Instancer', {
  /** From offsets to `pivot`, in the instancer's space, to offsets from the view's origin. */
  rows: 'mat3x4',
  pivot: 'vec3',
  mirrored: 'float',
  instance: 'vec2',
});

export const INSTANCER_SLOTS = [uniformSlot('instancer', INSTANCER)];

/** For instances that are read straight from the streams in use. A constant stands in for each of the others. */
export const byStreams = memoize((...used: StreamFormat[]): Placement => {
  const unused = Object.values(STREAM_FORMATS).filter((format) => !used.includes(format));
  return {
    buffers: used.map(fieldsOf),
    slots: INSTANCER_SLOTS,
    constants: Object.fromEntries(unused.map(({ attribute, initial }) => [attribute, initial])),
    steps: [PLACE_BY_STREAMS, TINT],
    tints: used.includes(STREAM_FORMATS.colors),
  };
});

export const TINTED_RECORD = defineVertexFields('instance', { ...RECORD.fields, i_color: 'vec4', i_uvRect: 'vec4' });

/** For instances that are sorted, each of which gets a record. */
export const BY_TINTED_RECORD: Placement = { buffers: [TINTED_RECORD], steps: [...BY_RECORD.steps, TINT], tints: true };

function fieldsOf({ attribute, initial }: StreamFormat): VertexFields {
  const type = initial.length > 1 ? `vec${initial.length}` : 'float';
  return defineVertexFields('instance', { [attribute]: type as AttributeType });
}

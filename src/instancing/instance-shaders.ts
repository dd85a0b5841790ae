/** How instances reach the vertex shader. */
import placeGlsl from '../../shaders-glsl/instancing/place-by-streams.glsl';
import tintGlsl from '../../shaders-glsl/instancing/tint.glsl';
import placeWgsl from '../../shaders-wgsl/instancing/place-by-streams.wgsl';
import tintWgsl from '../../shaders-wgsl/instancing/tint.wgsl';
import { memoize } from '../base/memoize';
import { BY_RECORD, RECORD, type Placement } from '../frame/batching/placement';
import { uniformSlot, type Step } from '../shading/program';
import { defineStruct } from '../shading/struct';
import { defineVertexFields, floatsType, type VertexFields } from '../shading/vertex-fields';
import { STREAM_FORMATS, type StreamFormat } from './stream';

type Fields = VertexFields['fields'];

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
export function byStreams(used: readonly StreamFormat[]): Placement {
  const buffers = used.map(({ attribute, initial, fields }) => fields ?? { [attribute]: floatsType(initial.length) });
  return streamPlacement(JSON.stringify(buffers));
}

/** It takes the fields of its buffers as text, so that instancers with like streams share pipelines. */
const streamPlacement = memoize((json: string): Placement => {
  const buffers = (JSON.parse(json) as Fields[]).map((fields) => defineVertexFields('instance', fields));
  const has = ({ attribute }: StreamFormat): boolean => buffers.some(({ fields }) => attribute in fields);
  const unused = Object.values(STREAM_FORMATS).filter((format) => !has(format));
  return {
    buffers,
    slots: INSTANCER_SLOTS,
    constants: Object.fromEntries(unused.map(({ attribute, initial }) => [attribute, initial])),
    steps: [PLACE_BY_STREAMS, TINT],
    tints: has(STREAM_FORMATS.colors),
  };
});

export const TINTED_RECORD = defineVertexFields('instance', { ...RECORD.fields, i_color: 'vec4', i_uvRect: 'vec4' });

/** For instances that are sorted, each of which gets a record: `TINTED_RECORD`, and then the user's attributes. */
export function byTintedRecord(own: Fields): Placement {
  return recordPlacement(JSON.stringify(own));
}

const recordPlacement = memoize((json: string): Placement => {
  const record = defineVertexFields('instance', { ...TINTED_RECORD.fields, ...(JSON.parse(json) as Fields) });
  return { buffers: [record], steps: [...BY_RECORD.steps, TINT], tints: true };
});

import type { NumberArray, VertexFormat, VertexLayout } from 'diptych/backend';
import { fields, rule } from '../check';
import { BLUE, column, GREEN, pixels, rectangle, RED, WHITE } from '../pictures';
import { POSITIONS } from '../rig';

/** Four components of each type, the scale and offset that bring them into 0..1, and the bytes that this gives. */
const SCALARS: [type: string, data: NumberArray, scale: number, offset: number, bytes: number[]][] = [
  ['unorm8', Uint8Array.of(51, 102, 153, 204), 1, 0, [51, 102, 153, 204]],
  ['snorm8', Int8Array.of(-127, 127, -76, 76), 0.5, 0.5, [0, 255, 51, 204]],
  ['uint8', Uint8Array.of(51, 102, 153, 204), 1 / 255, 0, [51, 102, 153, 204]],
  ['sint8', Int8Array.of(-60, -20, 20, 60), 1 / 200, 0.5, [51, 102, 153, 204]],
  ['unorm16', Uint16Array.of(13107, 26214, 39321, 52428), 1, 0, [51, 102, 153, 204]],
  ['snorm16', Int16Array.of(-32767, 32767, -19660, 19660), 0.5, 0.5, [0, 255, 51, 204]],
  ['uint16', Uint16Array.of(10000, 20000, 30000, 40000), 1 / 50000, 0, [51, 102, 153, 204]],
  ['sint16', Int16Array.of(-6000, -2000, 2000, 6000), 1 / 20000, 0.5, [51, 102, 153, 204]],
  // These are the half floats 1, 2, 3 and 4.
  ['float16', Uint16Array.of(0x3c00, 0x4000, 0x4200, 0x4400), 0.2, 0, [51, 102, 153, 204]],
  ['uint32', Uint32Array.of(1e9, 2e9, 3e9, 4e9), 1 / 5e9, 0, [51, 102, 153, 204]],
  ['sint32', Int32Array.of(-6e8, -2e8, 2e8, 6e8), 1 / 2e9, 0.5, [51, 102, 153, 204]],
  ['float32', Float32Array.of(0.2, 0.4, 0.6, 0.8), 1, 0, [51, 102, 153, 204]],
];

export const buffers = [
  fields('BufferDescriptor', ['usage', 'size'], async (rig) => {
    const layout = [{ kind: 'uniform', name: 'paint' }] as const;
    const draw = rig.draw(rig.pipeline({ colors: ['paint'], bindingLayouts: [layout] }), WHITE, rectangle(), {
      bindings: [rig.bindings(layout, rig.buffer('uniform', GREEN))],
      indexBuffer: rig.buffer('index', Uint16Array.of(0, 1, 2, 3, 4, 5)),
    });
    await rig.expectDrawn([draw], ['GG', 'GG']);
  }),

  rule('a-buffer-starts-as-zeros-and-a-write-takes-a-range', async (rig) => {
    const tint = rig.emptyBuffer({ label: 'tint', usage: 'vertex', size: 16 });
    rig.backend.writeBuffer(tint, 4, Float32Array.of(1, 1, 0.2, 0.4, 1), 2, 2);
    rig.backend.writeBuffer(tint, 0, Float32Array.of(1, 1, 1, 1), 0, 0);
    const draw = rig.draw(rig.pipeline());
    draw.vertexBuffers[1] = tint;
    await rig.expectBytes(rig.render(1, 1, [draw]), [0, 51, 102, 0]);
  }),

  fields('VertexLayout', ['step', 'stride', 'attributes'], async (rig) => {
    const tints: VertexLayout = {
      step: 'instance',
      stride: 8,
      attributes: [{ location: 1, format: 'unorm8x4', offset: 0 }],
    };
    // Each instance moves right by a column for green, and by two for blue.
    const position = 'vec4(p.x + tint.g * 0.5 + tint.b, p.yz, 1.0)';
    const pipeline = rig.pipeline({ vertexLayouts: [POSITIONS, tints], position });
    const { data } = pixels(['RWGWBWWWWWWW']);
    await rig.expectDrawn([rig.draw(pipeline, data, column(0, 4), { instanceCount: 3 })], ['RGB.']);
  }),

  fields('VertexAttribute', ['location', 'offset'], async (rig) => {
    const attributes = [
      { location: 1, format: 'float32x4', offset: 16 },
      { location: 2, format: 'float32x4', offset: 0 },
    ] as const;
    const pipeline = rig.pipeline({ vertexLayouts: [POSITIONS, { step: 'instance', stride: 32, attributes }] });
    await rig.expectDrawn([rig.draw(pipeline, [...RED, ...BLUE])], ['B']);
  }),

  fields('VertexAttribute', ['format'], async (rig) => {
    const layout = [{ kind: 'uniform', name: 'fit' }] as const;
    for (const [type, data, scale, offset, bytes] of SCALARS) {
      const bindings = [rig.bindings(layout, rig.buffer('uniform', [scale, offset, 0, 0]))];
      const counts = type.endsWith('32') ? [1, 2, 3, 4] : [2, 4];
      for (const count of counts) {
        const format = (count > 1 ? `${type}x${count}` : type) as VertexFormat;
        const tints: VertexLayout = {
          step: 'instance',
          stride: data.byteLength,
          attributes: [{ location: 1, format, offset: 0 }],
        };
        const colors = ['tint * fit.x + fit.y'];
        const pipeline = rig.pipeline({ vertexLayouts: [POSITIONS, tints], bindingLayouts: [layout], colors });
        // The components that a format lacks are 0, 0 and 1.
        const lacking = [0, 0, 0, 1].map((value) => 255 * (value * scale + offset));
        const expected = [...bytes.slice(0, count), ...lacking.slice(count)];
        const target = rig.render(1, 1, [rig.draw(pipeline, data, rectangle(), { bindings })]);
        await rig.expectBytes(target, expected, format);
      }
    }
  }),
];

import type { BindingLayout, BindingsHandle, Draw, TextureSlot, UniformSlot } from 'diptych/backend';
import { fields, rule } from '../check';
import { BLACK, BLUE, column, GREEN, pixels, rectangle, RED, WHITE } from '../pictures';
import { LINEAR, NEAREST, type Rig } from '../rig';
import { LAYER_BY_COLUMN, LOAD, SAMPLE, sampleLevel } from '../shaders';

const uniform = (name: string): UniformSlot => ({ kind: 'uniform', name });
const map = (name: string): TextureSlot => ({ kind: 'texture', name, dimension: '2d', sample: 'float' });

/** Draws one of four columns in the colour of a uniform. */
function paint(rig: Rig, index: number, name: string, layouts: BindingLayout[], bindings: BindingsHandle[]): Draw {
  return rig.draw(rig.pipeline({ colors: [name], bindingLayouts: layouts }), WHITE, column(index, 4), { bindings });
}

export const bindings = [
  fields('Draw', ['bindings'], async (rig) => {
    const layout = [uniform('paint')];
    const draws = [RED, GREEN].map((color, i) =>
      paint(rig, i, 'paint', [layout], [rig.bindings(layout, rig.buffer('uniform', color))]));
    await rig.expectDrawn(draws, ['RG..']);
  }),

  fields('PipelineDescriptor', ['bindingLayouts'], async (rig) => {
    const [pair, single] = [[uniform('unused'), uniform('first')], [uniform('second')]];
    const [red, green, blue] = [RED, GREEN, BLUE].map((color) => rig.buffer('uniform', color));
    const [ofPair, empty, ofSingle] = [rig.bindings(pair, blue, red), rig.bindings([]), rig.bindings(single, green)];
    const draws = [
      paint(rig, 0, 'first', [pair, [], single], [ofPair, empty, ofSingle]),
      paint(rig, 1, 'second', [pair, [], single], [ofPair, empty, ofSingle]),
      paint(rig, 2, 'second', [[], [], single], [empty, empty, ofSingle]),
      // Layouts fit when they are equal in content, and bindings past the pipeline's layouts are ignored.
      paint(rig, 3, 'second', [[uniform('second')]], [rig.bindings(single, blue), ofPair]),
    ];
    await rig.expectDrawn(draws, ['RGGB']);
  }),

  fields('BindingsDescriptor', ['layout', 'resources'], async (rig) => {
    const layout = [uniform('first'), uniform('second')];
    const group = rig.bindings(layout, rig.buffer('uniform', RED), rig.buffer('uniform', GREEN));
    await rig.expectDrawn(layout.map(({ name }, i) => paint(rig, i, name, [layout], [group])), ['RG..']);
  }),

  fields('UniformSlot', ['kind', 'name'], async (rig) => {
    const layout = [uniform('unused'), uniform('paint')];
    const group = rig.bindings(layout, rig.buffer('uniform', RED), rig.buffer('uniform', BLUE));
    await rig.expectDrawn([paint(rig, 0, 'paint', [layout], [group])], ['B...']);
  }),

  fields('TextureSlot', ['kind', 'name'], async (rig) => {
    const layout = [map('unused'), uniform('between'), map('map')];
    const [red, green] = [rig.picture(['R']), rig.picture(['G'])];
    const group = rig.bindings(layout, { texture: red }, rig.buffer('uniform', BLUE), { texture: green });
    const pipeline = rig.pipeline({ colors: [LOAD], bindingLayouts: [layout] });
    await rig.expectDrawn([rig.draw(pipeline, WHITE, rectangle(), { bindings: [group] })], ['G']);
  }),

  fields('TextureSlot', ['dimension'], async (rig) => {
    // An array of one layer is still an array.
    const texture = rig.picture(['G', 'W'], { dimension: '2d-array', layers: 1 });
    const draw = rig.sampling(LAYER_BY_COLUMN, { texture, sampler: NEAREST }, { dimension: '2d-array' });
    await rig.expectDrawn([draw], ['G', 'W']);
  }),

  fields('TextureSlot', ['sample'], async (rig) => {
    const data = { float: Float32Array.from(GREEN), uint: Uint32Array.from(GREEN) };
    for (const sample of ['float', 'uint'] as const) {
      const texture = rig.texture(1, 1, { format: `rgba32${sample}` });
      rig.write(texture, { width: 1, height: 1, data: data[sample] });
      await rig.expectDrawn([rig.sampling(LOAD, { texture }, { sample })], ['G'], sample);
    }
  }),

  fields('TextureBinding', ['texture', 'sampler'], async (rig) => {
    await rig.expectDrawn([rig.sampling(SAMPLE, { texture: rig.picture(['B']), sampler: NEAREST })], ['B']);
    const texture = rig.picture(['RG']);
    await rig.expectDrawn([rig.sampling(SAMPLE, { texture, sampler: NEAREST })], ['RRGG']);
    await rig.expectBytes(rig.render(1, 1, [rig.sampling(SAMPLE, { texture, sampler: LINEAR })]), [128, 128, 0, 255]);
  }),

  fields('TextureBinding', ['mip'], async (rig) => {
    const texture = rig.picture(['RRRG', 'RRGB'], { mips: 3 });
    rig.write(texture, pixels(['BW']), { mip: 1 });
    await rig.expectDrawn([rig.sampling(LOAD, { texture, mip: 1 }, { sample: 'float' })], ['BW'], 'level 1 alone');

    for (const mip of [1, 2]) {
      const halve = rig.sampling(sampleLevel(0), { texture, sampler: LINEAR, mip: mip - 1 });
      rig.drawTo([{ target: texture, mip, clear: BLACK }], [halve]);
    }
    const level = (mip: number): Draw[] => [rig.sampling(sampleLevel(mip), { texture, sampler: NEAREST })];
    await rig.expectRows(texture, ['RRRG', 'RRGB'], 'level 0, read back');
    await rig.expectDrawn(level(0), ['RRRG', 'RRGB'], 'level 0, once all show again');
    const mean = [(255 * 5) / 8, (255 * 2) / 8, 255 / 8, 255];
    await rig.expectBytes(rig.render(1, 1, level(2)), mean, 'the end of a chain that passes drew', 1.5);
  }),

  rule('a-vertex-shader-loads-from-a-texture', async (rig) => {
    const layout = [map('shift')];
    const texture = rig.texture(1, 1, { format: 'rgba32float' });
    rig.write(texture, { width: 1, height: 1, data: Float32Array.of(1, 0, 0, 1) });
    const position = {
      wgsl: 'vec4(p, 0) + textureLoad(shift, vec2(0), 0)',
      glsl: 'vec4(p, 0) + texelFetch(shift, ivec2(0), 0)',
    };
    const pipeline = rig.pipeline({ position, bindingLayouts: [layout] });
    const draw = rig.draw(pipeline, RED, rectangle(), { bindings: [rig.bindings(layout, { texture })] });
    await rig.expectDrawn([draw], ['.R']);
  }),
];

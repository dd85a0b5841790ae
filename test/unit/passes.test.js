import {
  Bloom, DirectionalLight, PerspectiveCamera, PointLight, Primitive, RenderTarget, Scene, Shadow, StandardMaterial, Ui,
  createRenderer, cube,
} from 'diptych';
import { Faults } from '../../src/frame/faults';
import { FrameTexture } from '../../src/frame/passes/frame-texture';
import { PassList } from '../../src/frame/passes/pass-list';
import { Gpu } from '../../src/gpu/gpu';
import { GpuClient } from '../../src/gpu/gpu-client';
import { useRecorder } from '../support/core.js';
import { RecordingBackend, fakeCanvas } from '../support/recording-backend';

const start = useRecorder();
const labels = (gpu) => gpu.passes.map(({ label }) => label);
const made = (gpu, kind) => gpu.created.filter((resource) => resource.kind === kind);

function litCube(shadow) {
  const scene = new Scene();
  scene.add(new DirectionalLight({ shadow }));
  scene.add(new Primitive(cube(), { material: new StandardMaterial() }));
  return [scene, new PerspectiveCamera({ position: [0, 0, 5] })];
}

describe('a pass list', () => {
  /** Runs passes that are written as `name: reads > color`, over textures of one size. "canvas" outlasts the frame. */
  async function run(...lines) {
    const recorder = new RecordingBackend();
    const gpu = new Gpu(await recorder.create({ signal: new AbortController().signal }));
    const list = new PassList(gpu, new Faults());
    const canvas = gpu.createTexture({ label: '', format: 'rgba8unorm', width: 4, height: 4, drawable: true });
    const textures = { canvas };
    const named = (name) => (textures[name] ??= new FrameTexture(gpu, name).describe('rgba8unorm', 4, 4));
    const recorded = [];
    recorder.reset();
    for (const line of lines) {
      const [name, reads, color] = line.split(/[:>]/).map((part) => part.trim());
      list.add({
        kind: 'effect',
        name,
        reads: reads.split(' ').filter(Boolean).map(named),
        color: named(color.replace('+', '')),
        clearColor: color.startsWith('+') ? undefined : [0, 0, 0, 0],
        record: () => recorded.push(name),
      });
    }
    gpu.begin(new GpuClient({}));
    list.run();
    gpu.submit();
    return { recorded, submitted: labels(recorder), textures: made(recorder, 'texture').length };
  }

  test('leaves out a pass that nothing reads, and those that only it reads', async () => {
    const { recorded, textures } = await run('A: > a', 'B: a > b', 'C: > c', 'Show: c > canvas');
    expect([recorded, textures]).toEqual([['C', 'Show'], 1]);
  });

  test("reuses a texture's memory after its last reader, and not before", async () => {
    const chain = ['A: > a', 'B: a > b', 'C: b > c', 'D: c > d'];
    expect((await run(...chain, 'Show: d > canvas')).textures).toBe(2);
    expect((await run(...chain, 'Show: a d > canvas')).textures).toBe(3);
  });

  test('joins a pass to the one before where it goes on in the same attachment', async () => {
    const { recorded, submitted } = await run('A: > a', 'More: > +a', 'B: a > b', 'Last: b > +a', 'Show: a > canvas');
    expect(recorded).toEqual(['A', 'More', 'B', 'Last', 'Show']);
    expect(submitted).toEqual(['A', 'B', 'Last', 'Show']);
  });

  test('ends a run of joined passes at one that resolves', async () => {
    const recorder = new RecordingBackend();
    const gpu = new Gpu(await recorder.create({ signal: new AbortController().signal }));
    const list = new PassList(gpu, new Faults());
    const texture = (name, samples) => new FrameTexture(gpu, name).describe('rgba8unorm', 4, 4, samples);
    const [color, early, late] = [texture('Samples', 4), texture('Early', 1), texture('Late', 1)];
    const add = (name, fields) => list.add({ kind: 'opaque', name, reads: [], color, record() {}, ...fields });
    late.keep();
    add('First', { clearColor: [0, 0, 0, 0] });
    add('Second', { resolve: early });
    add('Third', { reads: [early], resolve: late });
    gpu.begin(new GpuClient({}));
    list.run();
    gpu.submit();
    expect(recorder.passes.map(({ colors }) => colors[0].resolve.label)).toEqual(['Early', 'Late']);
  });
});

describe('a frame', () => {
  test('of a lit cube is two passes, and stores neither samples nor depth', async () => {
    const { gpu, frame } = await start();
    frame(...litCube());
    expect(labels(gpu)).toEqual(['Opaque', 'Output']);
    const [{ colors, depth }] = gpu.passes;
    expect([colors[0].discard, depth.discard, colors[0].resolve.samples]).toEqual([true, true, 1]);
  });

  test('runs shadows, the view, its effects, the output and the UI, in that order', async () => {
    const { renderer, gpu, frame } = await start();
    renderer.effects = [new Bloom()];
    new Ui(renderer).rect({ min: [0, 0], max: [8, 8] });
    frame(...litCube(new Shadow({ cascades: 2 })));
    expect(labels(gpu).join()).toMatch(/^(Shadow[^,]*,){2}Opaque,Limit edges,(Bloom[^,]*,)+Output,Copy to canvas$/);
    expect(gpu.passes.at(-2).draws.map(({ pipeline }) => pipeline.label)).toEqual(['Output', 'Plain UI']);
  });

  test('casts no shadow from a light that reaches nothing in view', async () => {
    const { gpu, frame } = await start();
    const [scene, camera] = litCube();
    const lamp = scene.add(new PointLight({ position: [0, 0, 100], range: 5, shadow: new Shadow() }));
    frame(scene, camera);
    expect(labels(gpu)).toEqual(['Opaque', 'Output']);
    lamp.transform.setPosition(0, 2, 0);
    frame(scene, camera);
    expect(labels(gpu)).toHaveLength(6 + 2);
  });

  test('of 50 targets shares one set of attachments and shadow maps among them', async () => {
    const texturesFor = async (count) => {
      const { gpu, frame } = await start();
      const [scene, camera] = litCube(new Shadow());
      const targets = Array.from({ length: count }, () => new RenderTarget({ width: 16, height: 16 }));
      const views = targets.map((target) => ({ scene, camera, target }));
      const { textures } = frame(views);
      frame(views);
      frame(views);
      expect(gpu.created.length).toBe(0);
      return textures - count;
    };
    expect(await texturesFor(50)).toBe(await texturesFor(1));
  });

  test('runs an effect that is listed twice, twice', async () => {
    const { renderer, gpu, frame } = await start();
    const bloom = new Bloom();
    renderer.effects = [bloom, bloom];
    frame(...litCube());
    const [first, second] = gpu.passes.filter(({ label }) => label === 'Bloom select');
    const [sum] = gpu.passes.filter(({ label }) => label === 'Bloom add');
    expect(second.draws[0].bindings[0].resources[1].texture).toBe(sum.colors[0].target);
    expect(second.draws[0].bindings[0]).not.toBe(first.draws[0].bindings[0]);
  });

  test('compiles nothing after prepare, effects and shadows included', async () => {
    const { renderer, gpu, frame } = await start({ toneMapping: 'aces' });
    const view = litCube(new Shadow());
    renderer.effects = [new Bloom()];
    await renderer.prepare(...view);
    frame(...view);
    expect(made(gpu, 'pipeline')).toEqual([]);
  });

  test('keeps no attachment of an earlier size', async () => {
    const { renderer, frame } = await start();
    const view = litCube();
    renderer.effects = [new Bloom()];
    const { textures } = frame(...view);
    for (let width = 65; width < 80; width++) renderer.setSize(width, 64);
    expect(frame(...view).textures).toBe(textures);
  });
});

test('a backend that gives every instance the first material is turned down at start-up', async () => {
  const recorder = new RecordingBackend();
  const allRed = async () => ({ width: 2, height: 1, data: Uint8Array.of(255, 0, 0, 255, 255, 0, 0, 255) });
  const create = async (options) => ({ ...(await recorder.create(options)), readPixels: allRed });
  const starting = createRenderer({ target: fakeCanvas(), backends: [{ name: 'red', create }] });
  await expect(starting).rejects.toMatchObject({ attempts: [{ backend: 'red', reason: 'draws-nothing' }] });
});

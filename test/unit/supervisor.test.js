import { jest } from '@jest/globals';
import { createRenderer, cube, defineMaterial, PerspectiveCamera, Primitive, Scene } from 'diptych';
import { fakeCanvas, RecordingBackend } from '../support/recording-backend';

const WgslOnly = defineMaterial({ wgsl: 'fn surface(at: Fragment, given: Surface) -> Surface { return given; }' });

let first;
let second;
let renderer;
let errors;

beforeEach(async () => {
  jest.useFakeTimers();
  const getContext = () => ({ drawImage() {}, getImageData: () => ({ data: [] }) });
  globalThis.OffscreenCanvas = function (width, height) {
    return Object.assign(fakeCanvas(width, height), { getContext });
  };
  first = new RecordingBackend({ name: 'first', shaderLanguage: 'wgsl' });
  second = new RecordingBackend({ name: 'second', shaderLanguage: 'glsl' });
  const target = new OffscreenCanvas(64, 64);
  renderer = await createRenderer({ target, backends: [first, second] });
  errors = [];
  renderer.on('error', ({ code }) => errors.push(code));
});

afterEach(() => {
  renderer.dispose();
  expect(jest.getTimerCount()).toBe(0);
});

async function loseAfter(milliseconds) {
  await jest.advanceTimersByTimeAsync(milliseconds);
  (renderer.backend === 'first' ? first : second).lose();
  await jest.advanceTimersByTimeAsync(0);
  return renderer.backend;
}

function drawWgslOnly() {
  const scene = new Scene();
  scene.add(new Primitive(cube({ material: new WgslOnly() })));
  renderer.render(scene, new PerspectiveCamera({ position: [0, 0, 5] }));
}

test('a switch to a backend that lacks a shader of the last frame is refused, and leaves no error behind', async () => {
  drawWgslOnly();
  await expect(renderer.switchBackend(second)).rejects.toMatchObject({ code: 'missing-shader-language' });
  drawWgslOnly();
  expect([renderer.backend, second.resources.size, errors]).toEqual(['first', 0, []]);
});

test('recovery takes a backend that lacks a shader when no other is left, and reports it once', async () => {
  drawWgslOnly();
  first.create = () => Promise.reject(new Error('gone'));
  expect(await loseAfter(0)).toBe('second');
  expect(errors).toEqual(['missing-shader-language']);
});

test('a backend that is lost ten times just after starting gives way, and sixty such losses end recovery', async () => {
  const backends = [];
  for (let loss = 0; loss < 60; loss++) backends.push(await loseAfter(0));
  expect(backends.slice(0, 20)).toEqual([...Array(9).fill('first'), ...Array(10).fill('second'), 'first']);
  expect(errors).toEqual(['recovery-failed']);
});

test('losses that keep coming a few seconds apart end too, with one event, and a switch tries again', async () => {
  for (let loss = 0; loss < 70; loss++) await loseAfter(3000);
  renderer.render([]);
  expect(errors).toEqual(['recovery-failed']);
  await renderer.switchBackend(renderer.backend === 'first' ? first : second);
  expect(await renderer.finish()).toEqual([]);
});

test('losses that are five seconds apart are recovered from without limit, on the same backend', async () => {
  for (let loss = 0; loss < 70; loss++) expect(await loseAfter(5000)).toBe('first');
  expect(errors).toEqual([]);
});

describe('a backend that needs ten seconds to start', () => {
  const absent = { name: 'absent', create: () => Promise.reject(new Error('gone')) };
  let starts;
  const slow = {
    name: 'slow',
    async create(options) {
      starts++;
      await new Promise((resolve) => setTimeout(resolve, 10_000));
      return new RecordingBackend().create(options);
    },
  };

  async function afterTenSeconds(options) {
    starts = 0;
    const starting = createRenderer({ target: new OffscreenCanvas(8, 8), ...options });
    const outcome = starting.then((started) => started.dispose() ?? started, (error) => error);
    await jest.advanceTimersByTimeAsync(10_000);
    const { backend, attempts } = await outcome;
    return [backend, attempts.map((attempt) => `${attempt.backend} ${attempt.reason}`), starts];
  }

  test.each([
    ['draws where the next one fails', () => ({ backends: [slow, absent] }), ['slow', ['absent start-failed'], 1]],
    ['draws where it is the only one', () => ({ backends: [slow] }), ['slow', [], 1]],
    ['gives way to one that starts', () => ({ backends: [slow, second] }), ['second', ['slow timeout'], 1]],
    ['fails alone under a limit', () => ({ backends: [slow], startTimeout: 50 }), [undefined, ['slow timeout'], 1]],
  ])('%s', async (_, options, expected) => {
    expect(await afterTenSeconds(options())).toEqual(expected);
  });
});

test('a switch cuts short the pause between rounds of recovery', async () => {
  first.create = second.create = () => Promise.reject(new Error('gone'));
  await loseAfter(0);
  const waiting = renderer.finish();
  await renderer.switchBackend(new RecordingBackend({ name: 'third' }));
  expect([await waiting, renderer.backend, errors]).toEqual([[], 'third', []]);
});

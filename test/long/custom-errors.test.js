import { useBrowser } from '../support/browser.js';

const open = useBrowser({ modules: { fixtures: 'test/long/custom-page.js' } });
const GREEN = [0, 255, 0];
const BLUE = [0, 0, 255];
const BLACK = [0, 0, 0];

let page;
beforeEach(async () => {
  page = await open({ html: '<div id="view" style="width:32px;height:16px"></div>' });
});

const run = (name, ...values) =>
  page.evaluate(async (key, all) => (await import('fixtures'))[key](...all), name, values);

describe.each([
  ['webgpu', 'wgsl', 'webgl2', 'glsl'],
  ['webgl2', 'glsl', 'webgpu', 'wgsl'],
])('on %s', (backend, language, other, missing) => {
  test('a compile error is told once, with the line that the user wrote, and all else draws', async () => {
    const error = (name) => ({
      code: 'shader-error',
      message: expect.stringMatching(`^${name}, line 4: the ${language} .*oops`),
    });
    expect(await run('drawBroken', backend)).toEqual({
      surface: { errors: [error('Bad surface')], sound: GREEN, custom: BLACK },
      displace: { errors: [error('Bad displace')], sound: GREEN, custom: BLACK },
      effect: { errors: [error('Bad effect')], sound: GREEN, custom: BLACK },
      fill: { errors: [error('Bad fill')], sound: GREEN, custom: BLACK },
      target: { errors: [error('Bad target')], sound: GREEN, custom: GREEN },
      prepare: { errors: [{ ...error('Bad prepare'), from: 'prepare' }], sound: GREEN, custom: BLACK },
    });
  });

  test('a missing language is named, and refuses a switch with the old backend still drawing', async () => {
    const error = (name, lacks) => ({
      code: 'missing-shader-language',
      message: expect.stringContaining(`${name} has no ${lacks} source`),
    });
    expect(await run('drawOneLanguage', backend, language, other, missing)).toEqual({
      refusal: error('Native', missing),
      afterRefusal: { backend, errors: [], sound: GREEN, custom: BLUE },
      foreign: { errors: [{ ...error('Foreign', language), from: 'render' }], sound: GREEN, custom: BLACK },
      afterSwitch: { backend: other, errors: [], sound: GREEN, custom: BLUE },
    });
  });

  test("a pair written by hand may use the renderer's own names", async () => {
    expect(await run('drawClashingNames', backend)).toEqual({ errors: [], sound: GREEN, custom: BLUE });
  });

  test('a translated file may use most of WGSL', async () => {
    expect(await run('drawTranslated', backend)).toEqual({ errors: [], sound: GREEN, custom: BLUE });
  });
});

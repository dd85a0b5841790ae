import type { DiptychError, TextureHandle } from 'diptych/backend';
import { describeGrowth, describeLeaks, spyOnGraphics } from '../../api-spy';
import { rule } from '../check';
import { expectEqual } from '../expect';
import { BLUE, RED } from '../pictures';
import { DEPTH, NEAREST, type Rig } from '../rig';
import { SAMPLE } from '../shaders';

/** Uses every kind of resource, and returns a green texture. */
function drawFrame(rig: Rig): TextureHandle {
  const draw = rig.sampling(SAMPLE, { texture: rig.picture(['G']), sampler: NEAREST });
  rig.submit(rig.pass(rig.surface(rig.canvas, 1, 1), []));
  return rig.render(1, 1, [draw]);
}

function readOutcome(rig: Rig, texture: TextureHandle): Promise<string> {
  return rig.letters(texture).then(() => 'pixels', (error: DiptychError) => error.code);
}

/** Stops a new backend while it has work under way. Resolves with the cause of the loss, if it reported one. */
async function expectSafeEnd(shared: Rig, end: (rig: Rig) => unknown): Promise<string | undefined> {
  const before = spyOnGraphics().live();
  const rig = await shared.another();
  let cause: string | undefined;
  void rig.backend.lost.then((text) => (cause = text));
  const { compiled } = rig.pipeline({ colors: ['-tint'] });
  const waiting = [readOutcome(rig, drawFrame(rig)), compiled, rig.backend.finish()];
  await end(rig);
  await Promise.all(waiting);

  expectEqual(await readOutcome(rig, drawFrame(rig)), 'device-lost', 'a later read');
  expectEqual(await rig.pipeline().compiled, undefined, 'the failure of a later pipeline');
  rig.releaseAll();
  expectEqual(await rig.backend.finish(), [], 'the API errors');
  rig.backend.dispose();
  expectEqual(await describeLeaks(before), '', 'what is left');
  return cause;
}

export const lifetime = [
  rule('limits-are-at-least-what-the-core-relies-on', async ({ backend: { limits, gpuName } }) => {
    const least = { maxTextureSize: 2048, maxTextureSize3d: 256, maxBufferSize: 2 ** 28, maxAnisotropy: 1 };
    for (const [name, value] of Object.entries(least)) {
      expectEqual(Math.min(limits[name as keyof typeof least], value), value, `${name}, up to ${value}`);
    }
    expectEqual(typeof gpuName, 'string', 'the type of gpuName');
  }),

  rule('released-resources-leave-the-graphics-api', async (rig) => {
    // The first frame also makes what a backend shares, such as samplers.
    drawFrame(rig);
    await rig.reset();
    const before = spyOnGraphics().live();
    drawFrame(rig);
    expectEqual(await rig.reset(), [], 'the API errors');
    expectEqual(describeGrowth(before, spyOnGraphics().live()), '', 'what is left');
  }),

  rule('a-release-spares-submitted-work', async (rig) => {
    const texture = rig.picture(['G']);
    const draw = rig.sampling(SAMPLE, { texture, sampler: NEAREST });
    const target = rig.render(1, 1, [draw]);
    rig.release(texture, draw.pipeline, ...draw.bindings, ...draw.vertexBuffers);
    await rig.expectRows(target, ['G']);
  }),

  rule('what-was-used-with-a-released-resource-still-works', async (rig) => {
    const [first, twin] = [rig.pipeline({ depth: DEPTH }), rig.pipeline({ depth: DEPTH })];
    const depth = rig.depth(1, 1);
    const draw = rig.draw(first, RED);
    const target = rig.render(1, 1, [draw], { depth });
    rig.release(first, draw.vertexBuffers[1], depth.target);
    draw.pipeline = twin;
    draw.vertexBuffers[1] = rig.buffer('vertex', BLUE);
    rig.submit(rig.pass(target, [draw], { depth: rig.depth(1, 1) }));
    await rig.expectRows(target, ['B']);
  }),

  rule('a-steady-frame-creates-no-object', async (rig) => {
    const draw = rig.draw(rig.pipeline());
    await draw.pipeline.compiled;
    const pass = rig.pass(rig.target(1, 1), Array.from({ length: 20 }, () => draw), { version: 1 });
    for (let i = 0; i < 4; i++) rig.submit(pass);
    const before = spyOnGraphics().created();
    for (let i = 0; i < 4; i++) rig.submit(pass);
    expectEqual(describeGrowth(before, spyOnGraphics().created()), '', 'what was created');
  }),

  rule('after-dispose-every-method-is-safe-and-nothing-is-left', async (shared) => {
    expectEqual(await expectSafeEnd(shared, (rig) => rig.backend.dispose()), undefined, 'the loss that was reported');
  }),

  // Where this rule is broken, the check never ends.
  rule('dispose-during-an-animation-leaves-the-page-animating', async (shared) => {
    const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);
    for (const ending of ['rests', 'draws', 'draws and waits']) {
      const canvas = document.body.appendChild(document.createElement('canvas'));
      Object.assign(canvas.style, { position: 'fixed', top: '0', left: '0' });
      const rig = await shared.another({ canvas });
      const pass = rig.pass(rig.surface(canvas, 16, 16), []);
      for (let frame = 0; frame < 3; frame++) {
        rig.submit(pass);
        await nextFrame();
      }
      if (ending !== 'rests') rig.submit(pass);
      if (ending === 'draws and waits') await rig.backend.finish();
      canvas.remove();
      rig.backend.dispose();
      for (let frame = 0; frame < 3; frame++) await nextFrame();
    }
  }),

  rule('a-loss-is-reported-and-leaves-every-method-safe', async (shared) => {
    const cause = await expectSafeEnd(shared, (rig) => {
      spyOnGraphics().lose();
      return rig.backend.lost;
    });
    expectEqual(/\w/.test(cause ?? ''), true, 'whether the loss has a cause');
  }),
];

/* global BLACK, BLUE, NEAREST, POSITIONS, RED, Rig, TINTS, pixels, spy, start */
import { SAMPLE } from './expected.js';

export function lifetime(on, lane) {
  test('reports limits that the core can rely on', async () => {
    const limits = await on(lane, (rig) => rig.backend.limits);
    expect(limits.maxTextureSize).toBeGreaterThanOrEqual(2048);
    expect(limits.maxBufferSize).toBeGreaterThanOrEqual(2 ** 28);
    expect(limits.floatSamples).toBe({ 'webgpu-compat': 1, 'webgl2-minimum': 0 }[lane] ?? 4);
  });

  /** Starts a backend under the spy, uses every kind of resource, and then ends it in one of three ways. */
  const live = async (_, name, ending, keepCanvas) => {
    const counts = spy();
    const rig = new Rig(await start(name, { keepCanvas }));
    const { backend } = rig;
    const frame = () => {
      const texture = rig.write(rig.texture(1, 1), pixels(['G']));
      const draw = rig.sampling('tint', { texture, sampler: NEAREST });
      const target = rig.render(1, 1, [draw]);
      backend.present(target);
      return { target, draw, resources: [texture, target, draw.pipeline, ...draw.bindings, ...draw.vertexBuffers] };
    };
    frame().resources.forEach(backend.release);
    const before = counts.live();
    const { target, resources } = frame();
    const read = (texture) => rig.letters(texture).catch((error) => error.code);
    let cause;
    void backend.lost.then((text) => (cause = text));

    if (ending === 'release') {
      resources.forEach(backend.release);
      const after = counts.live();
      backend.dispose();
      return { before, after, left: counts.live() };
    }
    const pending = [read(target), rig.pipeline({ color: '-tint' }).compiled, backend.finish()];
    if (ending === 'dispose') backend.dispose();
    else {
      counts.lose();
      await backend.lost;
    }
    await Promise.all(pending);
    const late = frame();
    const outcome = { read: await read(late.target), failure: await late.draw.pipeline.compiled };
    [...resources, ...late.resources].forEach(backend.release);
    const errors = await backend.finish();
    backend.dispose();
    return { ...outcome, errors, cause, left: counts.live() };
  };

  test('released resources are gone from the graphics API', async () => {
    const { before, after, left } = await on(lane, live, lane, 'release');
    expect([after, left]).toEqual([before, {}]);
  });

  test('after dispose nothing is left, every method is safe, and no loss is told', async () => {
    expect(await on(lane, live, lane, 'dispose')).toEqual({ read: 'device-lost', errors: [], left: {} });
  });

  test('dispose leaves a kept canvas only its context', async () => {
    const { left } = await on(lane, live, lane, 'dispose', true);
    expect(left).toEqual(lane.startsWith('webgl2') ? { WebGL2RenderingContext: 1 } : {});
  });

  test('a loss is told, settles what was waiting, and leaves every method safe', async () => {
    const cause = expect.stringMatching(/\w/);
    expect(await on(lane, live, lane, 'lose')).toEqual({ read: 'device-lost', errors: [], cause, left: {} });
  });

  test('a steady frame creates no object', async () => {
    const body = async (rig) => {
      const draw = rig.draw(rig.pipeline());
      await draw.pipeline.compiled;
      const pass = rig.pass(rig.target(1, 1), Array(50).fill(draw), { version: 1 });
      for (let i = 0; i < 4; i++) rig.submit(pass);
      const counts = spy();
      for (let i = 0; i < 4; i++) rig.submit(pass);
      return counts.created();
    };
    expect(await on(lane, body)).toEqual({});
  });

  test('work already submitted is unharmed', async () => {
    const body = (rig, sample) => {
      const texture = rig.write(rig.texture(1, 1), pixels(['G']));
      const draw = rig.sampling(sample, { texture, sampler: NEAREST });
      const target = rig.render(1, 1, [draw]);
      for (const resource of [texture, draw.pipeline, ...draw.bindings, ...draw.vertexBuffers]) {
        rig.backend.release(resource);
      }
      return rig.letters(target);
    };
    expect(await on(lane, body, SAMPLE)).toEqual(['G']);
  });

  test('what was used with a released resource still works', async () => {
    const rows = await on(lane, (rig) => {
      const state = { depth: { compare: 'always', write: true }, vertexLayouts: [POSITIONS, TINTS] };
      const [first, twin] = [rig.pipeline(state), rig.pipeline(state)];
      const depths = [0, 1].map(() => rig.target(1, 1, { format: 'depth32float' }));
      const draw = rig.draw(first, RED);
      const target = rig.render(1, 1, [draw], { depth: { texture: depths[0] } });
      for (const resource of [first, draw.vertexBuffers[1], depths[0]]) rig.backend.release(resource);
      draw.pipeline = twin;
      draw.vertexBuffers[1] = rig.buffer('vertex', BLUE);
      rig.submit(rig.pass(target, [draw], { clearColor: BLACK, depth: { texture: depths[1] } }));
      return rig.letters(target);
    });
    expect(rows).toEqual(['B']);
  });
}

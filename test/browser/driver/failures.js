/* global GREEN, RED, rectangle */

export function failures(on, lane) {
  test.each([
    ['vertex', { position: 'missing' }],
    ['fragment', { color: 'missing' }],
  ])('names the line of its %s shader', async (stage, descriptor) => {
    const failure = await on(lane, (rig, broken) => rig.pipeline(broken).compiled, descriptor);
    expect(failure).toEqual({ stage, line: 2, message: expect.stringContaining('missing') });
  });

  test('says why its stages do not link', async () => {
    const failure = await on(lane, (rig) => {
      const vertexShader = {
        wgsl: '@vertex fn main() -> @builtin(position) vec4f { return vec4f(); }',
        glsl: 'void main() { gl_Position = vec4(0); }',
      }[rig.backend.shaderLanguage];
      return rig.pipeline({ vertexShader }).compiled;
    });
    expect(failure).toEqual({ message: expect.stringMatching(/\w/) });
  });

  test('is no API error, and once it is known only its own draws are skipped', async () => {
    const rows = await on(lane, async (rig) => {
      const [good, broken] = [rig.pipeline(), rig.pipeline({ color: 'missing' })];
      const target = rig.target(2, 1);
      const draws = [rig.draw(good, GREEN, rectangle(0)), ...Array(50).fill(rig.draw(broken, RED))];
      const pass = rig.pass(target, draws, { version: 1 });
      for (let i = 0; i < 5; i++) rig.submit(pass);
      await broken.compiled;
      rig.submit(pass);
      return [!(await good.compiled), await rig.letters(target)];
    });
    expect(rows).toEqual([true, ['.G']]);
  });
}

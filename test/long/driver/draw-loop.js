/* global RED, countCalls, rectangle */

export function drawLoop(on) {
  /** Counts the API calls of a steady frame: 200 meshes with one material, each at its place in one instance buffer. */
  const steadyFrame = async (rig, api, version) => {
    const layout = [{ kind: 'uniform', name: 'paint' }];
    const pipeline = rig.pipeline({ colors: ['paint'], bindingLayouts: [layout] });
    const bindings = [rig.bindings(layout, rig.buffer('uniform', RED))];
    const instances = rig.buffer('vertex', new Float32Array(4 * 200));
    const draws = Array.from({ length: 200 }, (_, i) => ({
      ...rig.draw(pipeline),
      bindings,
      vertexBuffers: [rig.buffer('vertex', rectangle()), instances],
      vertexOffsets: [0, 16 * i],
      indexBuffer: rig.buffer('index', Uint16Array.of(0, 1, 2, 3, 4, 5)),
    }));
    await pipeline.compiled;
    const pass = rig.pass(rig.target(1, 1), draws, { version });
    for (let i = 0; i < 3; i++) rig.submit(pass);
    return countCalls(globalThis[api].prototype, () => rig.submit(pass));
  };

  test('webgl2 binds one vertex array and draws, and sets all else once', async () => {
    const calls = await on('webgl2', steadyFrame, 'WebGL2RenderingContext');
    const repeated = Object.fromEntries(Object.entries(calls).filter(([, count]) => count > 4));
    expect(repeated).toEqual({ bindVertexArray: 201, drawElementsInstanced: 200 });
  });

  test('webgpu sets only what differs from the draw before', async () => {
    expect(await on('webgpu', steadyFrame, 'GPURenderPassEncoder')).toEqual({
      setPipeline: 1,
      setBindGroup: 1,
      setVertexBuffer: 400,
      setIndexBuffer: 200,
      drawIndexed: 200,
      end: 1,
    });
  });

  test('webgpu replays a pass whose version stays the same', async () => {
    expect(await on('webgpu', steadyFrame, 'GPURenderPassEncoder', 7)).toEqual({ executeBundles: 1, end: 1 });
  });
}

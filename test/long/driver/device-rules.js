/* global RED, WAITING_CALLS, letters, rectangle, spy, start, watchCalls */

/** What real devices need of the built-in drivers' calls, beyond the kit's checks. */
export function deviceRules(on) {
  test('webgl2 chooses the first vertex as the provoking one, where it can', async () => {
    const conventions = await on('webgl2', async () => {
      const canvas = document.createElement('canvas');
      const gl = canvas.getContext('webgl2', { antialias: false });
      const chosen = [];
      const provoking = { FIRST_VERTEX_CONVENTION_WEBGL: 0x8e4d, provokingVertexWEBGL: (mode) => chosen.push(mode) };
      const getExtension = gl.getExtension.bind(gl);
      gl.getExtension = (name) => (name === 'WEBGL_provoking_vertex' ? provoking : getExtension(name));
      (await start('webgl2', { canvas })).backend.dispose();
      return chosen;
    });
    expect(conventions).toEqual([0x8e4d]);
  });

  test.each([
    ['its own canvas', true, []],
    ['another canvas', false, ['drawImage']],
  ])('webgl2 draws to %s with the least copying', async (_, own, expected) => {
    const body = (rig, isOwn) => {
      const pass = rig.pass(rig.surface(isOwn ? rig.canvas : document.createElement('canvas'), 2, 2), []);
      const calls = [];
      const note = (name) => calls.push(name);
      watchCalls(WebGL2RenderingContext.prototype, ['blitFramebuffer', 'readPixels'], note, () =>
        watchCalls(CanvasRenderingContext2D.prototype, ['drawImage', 'putImageData'], note, () =>
          rig.submit(pass, { ...pass, colors: [{ target: pass.colors[0].target }] })));
      return calls;
    };
    expect(await on('webgl2', body, own)).toEqual(expected);
  });

  test.each(['webgpu', 'webgl2'])('%s draws upright to its own OffscreenCanvas and to others', async (lane) => {
    const body = async (_, name) => {
      const rig = await start(name, { canvas: new OffscreenCanvas(9, 9) });
      const topHalf = rig.draw(rig.pipeline({ colorFormats: ['canvas'] }), RED, rectangle(-1, 0));
      const shown = [rig.canvas, new OffscreenCanvas(9, 9), document.createElement('canvas')].map((canvas) => {
        rig.submit(rig.pass(rig.surface(canvas, 1, 2), [topHalf]));
        const page = new OffscreenCanvas(1, 2).getContext('2d');
        page.drawImage(canvas, 0, 0);
        return letters(page.getImageData(0, 0, 1, 2)).join('');
      });
      rig.backend.dispose();
      return shown;
    };
    expect(await on(lane, body, lane)).toEqual(['R.', 'R.', 'R.']);
  });

  test.each([
    ['webgpu', '2d'],
    ['webgl2', 'bitmaprenderer'],
  ])('%s refuses a surface that has a %s context', async (lane, type) => {
    const body = (rig, context) => {
      try {
        return rig.surface(document.createElement('canvas').getContext(context).canvas, 1, 1);
      } catch (error) {
        return error.code;
      }
    };
    expect(await on(lane, body, type)).toBe('canvas-in-use');
  });

  test('webgl2 makes one call for many ranges, and one for each without the extension', async () => {
    const body = (rig) => {
      const ranges = { firsts: new Int32Array(20), counts: new Int32Array(20).fill(3), length: 20 };
      const draw = { ...rig.draw(rig.pipeline()), ranges };
      let calls = 0;
      const render = () => rig.render(1, 1, [draw]);
      watchCalls(WebGL2RenderingContext.prototype, ['drawArraysInstanced'], () => calls++, render);
      return calls;
    };
    expect([await on('webgl2', body), await on('webgl2-minimum', body)]).toEqual([0, 20]);
  });

  /** Draws a prepared scene, and notes the waiting calls and the discarded attachments of its first frames. */
  const watchRenderer = async (_, backend, samples) => {
    const diptych = await import('diptych');
    const target = document.createElement('canvas');
    const renderer = await diptych.createRenderer({ target, backends: [backend], samples });
    const [scene, camera] = [new diptych.Scene(), new diptych.PerspectiveCamera({ position: [0, 0, 3] })];
    scene.add(new diptych.DirectionalLight());
    scene.add(new diptych.Primitive(diptych.cube({ material: new diptych.StandardMaterial() })));
    await renderer.prepare(scene, camera);

    const waits = [];
    const depthStores = [];
    function observe(name, first, points) {
      const { DEPTH_ATTACHMENT, DEPTH_STENCIL_ATTACHMENT } = WebGL2RenderingContext;
      if (name === 'beginRenderPass') {
        if (first.depthStencilAttachment) depthStores.push(first.depthStencilAttachment.depthStoreOp);
      } else if (name === 'invalidateFramebuffer') {
        if (points.includes(DEPTH_ATTACHMENT) || points.includes(DEPTH_STENCIL_ATTACHMENT)) depthStores.push('discard');
      } else {
        waits.push(name);
      }
    }
    const [api, names] = backend === 'webgpu'
      ? [GPUCommandEncoder.prototype, ['beginRenderPass', 'copyTextureToBuffer']]
      : [WebGL2RenderingContext.prototype, ['invalidateFramebuffer', ...WAITING_CALLS]];
    for (let frame = 0; frame < 2; frame++) watchCalls(api, names, observe, () => renderer.render(scene, camera));
    renderer.dispose();
    return { waits, depthStores };
  };

  test.each([['webgpu', 1], ['webgpu', 4], ['webgl2', 1], ['webgl2', 4]])(
    'a renderer on %s with %i samples never waits in a frame, and discards its depth',
    async (lane, samples) => {
      expect(await on(lane, watchRenderer, lane, samples)).toEqual({ waits: [], depthStores: ['discard', 'discard'] });
    },
  );

  test('webgpu reports a texture that really is too large for memory', async () => {
    const labels = await on('webgpu', async (rig) => {
      // This is 256 GiB.
      rig.texture(8192, 8192, { label: 'Vast', format: 'rgba32float', dimension: '2d-array', layers: 256 });
      rig.texture(1, 1, { label: 'Small' });
      await rig.backend.finish();
      return rig.allocationFailures.map(({ label }) => label);
    });
    expect(labels).toEqual(['Vast']);
  });

  test.each([
    ['webgpu', 4, true],
    ['webgl2', 4, true],
    ['webgpu-compat', 1, true],
    ['webgl2-minimum', 0, false],
  ])('%s reports its float samples, depth range, compressed formats and GPU', async (lane, floatSamples, capable) => {
    const { limits, gpuName } = await on(lane, ({ backend }) => ({ limits: backend.limits, gpuName: backend.gpuName }));
    expect(limits).toMatchObject({ floatSamples, zeroToOneDepth: capable, maxAnisotropy: capable ? 16 : 1 });
    expect(limits.compressedFormats.length > 0).toBe(capable);
    expect(gpuName).toMatch(/swiftshader/i);
  });

  test.each([['webgpu', {}], ['webgl2', { WebGL2RenderingContext: 1 }]])(
    '%s leaves a kept canvas only its context',
    async (lane, left) => {
      const body = async (_, name) => {
        const counts = spy();
        const rig = await start(name, { keepCanvas: true });
        rig.render(1, 1, [rig.draw(rig.pipeline())]);
        rig.backend.dispose();
        return counts.live();
      };
      expect(await on(lane, body, lane)).toEqual(left);
    },
  );
}

import { useBrowser } from '../support/browser.js';

const open = useBrowser({
  modules: { 'text-page': 'test/browser/text-page.js', 'block-font': 'test/conformance/block-font.ts' },
});

test('measure gives the lines, and their box', async () => {
  const page = await open();
  const measures = await page.evaluate(async () => {
    const { BLOCK, start, addBlockFont } = await import('text-page');
    const { ui, labels } = await start();
    ui.measure('AA', BLOCK);
    await addBlockFont();
    return [
      ui.measure('AA', BLOCK),
      ui.measure('AAA\r\n\nA', { ...BLOCK, maxWidth: 20, lineHeight: 2 }),
      labels.measure('AAA', { ...BLOCK, size: 0.5, maxWidth: 1 }),
      ui.measure('A', { size: NaN }),
    ];
  });
  // The font's ascent is 0.8 em, which a browser rounds to whole pixels.
  expect(measures).toEqual([
    { width: expect.closeTo(20, 3), height: 10, baseline: 8, lines: ['AA'] },
    { width: expect.closeTo(20, 3), height: 80, baseline: 13, lines: ['AA', 'A', '', 'A'] },
    { width: expect.closeTo(1, 3), height: 1, baseline: expect.closeTo(0.4, 1), lines: ['AA', 'A'] },
    { width: 0, height: 0, baseline: 0, lines: [] },
  ]);
});

test('a font that CSS refuses, or a text past a limit, throws at the call', async () => {
  const page = await open();
  const codes = await page.evaluate(async () => {
    const { ui } = await (await import('text-page')).start();
    return [
      ['A', { font: 'bold 16px Inter' }],
      ['A', { size: 5000 }],
      ['A'.repeat(100001), {}],
    ].map(([text, style]) => {
      try {
        return ui.text(text, { ...style, position: [0, 0] });
      } catch (error) {
        return error.code;
      }
    });
  });
  expect(codes).toEqual(['invalid-value', 'invalid-value', 'invalid-value']);
});

test.each(['script', 'style sheet'])(
  'an idle frame takes up a font from a %s, and then a new ratio',
  async (source) => {
    const page = await open();
    const areas = await page.evaluate(async (source) => {
      const { BLOCK, start, addBlockFont, untilWhiteArea } = await import('text-page');
      const { renderer, ui, render } = await start('webgl2');
      if (source === 'style sheet') {
        const url = URL.createObjectURL(new Blob([(await import('block-font')).blockFont()]));
        document.head.innerHTML += `<style>@font-face { font-family: Block; src: url(${url}) }</style>`;
      }
      ui.text('AA', { ...BLOCK, position: [0, 0] });
      render();
      if (source === 'script') await addBlockFont();
      const first = await untilWhiteArea(renderer, 200);
      renderer.pixelRatio = 2;
      return [first, await untilWhiteArea(renderer, 800)];
    }, source);
    expect(areas).toEqual([200, 800]);
  },
);

test('text is drawn in a worker', async () => {
  const page = await open();
  const area = await page.evaluate(
    () =>
      new Promise((resolve) => {
        new Worker('/source/text-page.js', { type: 'module' }).onmessage = ({ data }) => resolve(data);
      }),
  );
  expect(area).toBe(200);
});

test('a counter that changes every frame grows nothing, and leaves the label beside it whole', async () => {
  const page = await open();
  const { created, layouts, area } = await page.evaluate(async () => {
    const spy = (await import('api-spy')).spyOnGraphics();
    const { BLOCK, start, addBlockFont, whiteArea } = await import('text-page');
    const { renderer, ui, render } = await start('webgl2');
    await addBlockFont();
    const created = [];
    const firstMeasure = ui.measure('0', { size: 100 });
    // In all, these would fill five pages.
    for (let frame = 0; frame < 300; frame++) {
      ui.text('AA', { ...BLOCK, position: [0, 0] });
      ui.text(`${frame * 1001}`, { size: 100, position: [0, 0], color: '#00f0' });
      render();
      if (frame === 1 || frame === 299) created.push(spy.created());
    }
    const layouts = firstMeasure === ui.measure('0', { size: 100 }) ? 'kept' : 'dropped';
    return { created, layouts, area: await whiteArea(renderer) };
  });
  expect(created[1]).toEqual(created[0]);
  expect(layouts).toBe('dropped');
  expect(area).toBe(200);
});

test('a line wider and taller than an atlas page has no seam', async () => {
  const page = await open();
  const area = await page.evaluate(async () => {
    const { BLOCK, start, addBlockFont, whiteArea } = await import('text-page');
    const { renderer, ui, render } = await start();
    await addBlockFont();
    ui.text('A', { ...BLOCK, size: 2000, position: [-1010, -1010] });
    render();
    return whiteArea(renderer);
  });
  expect(area).toBe(32 * 32);
});

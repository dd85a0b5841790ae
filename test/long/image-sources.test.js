import { PNG } from 'pngjs';
import * as files from '../conformance/image-files';
import { useBrowser } from '../support/browser.js';

const { TEXELS } = files;
const COLORS = TEXELS.flatMap((texel) => texel.with(3, 255));

/** The library takes its short ways only in Chromium, so another name makes it take those of the other browsers. */
const BROWSER_NAMES = [['Chromium', undefined], ['another browser', 'Mozilla/5.0 Firefox/153.0']];

/** A module for pages and workers. */
const TOOLS = `
  import { OrthographicCamera, Primitive, Scene, UnlitMaterial, createRenderer, quad } from '/source/diptych.js';

  /** Gives a function that draws a texture over all of an 8×1 picture. */
  export async function start(backend) {
    const renderer = await createRenderer({ target: new OffscreenCanvas(8, 1), backends: [backend] });
    const draw = (texture, alphaMode = 'opaque') => {
      const scene = new Scene();
      const material = new UnlitMaterial({ texture, alphaMode });
      scene.add(new Primitive(quad(), { material, position: [0, 0, -1], scale: [8, 1, 1] }));
      renderer.render(scene, new OrthographicCamera({ height: 1 }));
    };
    return { draw, read: async () => [...(await renderer.readPixels()).data] };
  }

  /** Logs each call that waits for the GPU, with the texels that it reads. */
  export function watchWaits() {
    const calls = [];
    const watch = (prototype, name) => {
      const original = prototype[name];
      prototype[name] = function (...args) {
        calls.push({ name, texels: /^(readPixels|getImageData)$/.test(name) ? args[2] * args[3] : 0 });
        return original.apply(this, args);
      };
    };
    const gl = WebGL2RenderingContext.prototype;
    const waits = /^(get[A-Z]|is(?!ContextLost)[A-Z]|readPixels|finish|clientWaitSync|checkFramebufferStatus)/;
    for (const name of Object.keys(gl)) if (waits.test(name)) watch(gl, name);
    for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
      watch(prototype, 'getImageData');
    }
    watch(HTMLCanvasElement.prototype, 'toDataURL');
    return calls;
  }

  /** WebKit premultiplies and applies profiles whatever it is told. */
  export function ignoreBitmapOptions() {
    const original = createImageBitmap;
    globalThis.createImageBitmap = (source) => original(source, { premultiplyAlpha: 'premultiply' });
    Object.defineProperty(navigator, 'userAgent', { value: 'Mozilla/5.0 Safari/605.1.15' });
  }`;

const open = useBrowser({
  files: {
    '/tools.js': TOOLS,
    '/profiled.png': files.PROFILED_PNG,
    '/profiled.avif': files.LOSSLESS_AVIF,
    '/deep.png': PNG.sync.write({ width: 8, height: 1, data: Buffer.from(
      new Uint16Array(COLORS.map((byte) => 257 * byte)).buffer) }, { bitDepth: 16 }),
    '/worker.js': `import { loadTexture } from '/source/diptych.js';
      import { ignoreBitmapOptions, start } from '/tools.js';
      ignoreBitmapOptions();
      const { draw, read } = await start('webgl2');
      draw(await loadTexture('profiled.png', { filter: 'nearest' }));
      postMessage(await read());`,
  },
});

async function openAs(userAgent) {
  const page = await open();
  if (userAgent) await page.evaluate((value) => Object.defineProperty(navigator, 'userAgent', { value }), userAgent);
  return page;
}

describe.each(BROWSER_NAMES)('in %s', (_, userAgent) => {
  test.each(['webgpu', 'webgl2'])('render on %s never waits for the GPU, whatever the image', async (backend) => {
    const page = await openAs(userAgent);
    const { waits, controlWaits } = await page.evaluate(async (name, bytes) => {
      const { Texture, loadTexture } = await import('diptych');
      const { start, watchWaits } = await import('/tools.js');
      const { draw, read } = await start(name);
      const image = new ImageData(new Uint8ClampedArray(bytes), 8, 1);
      const element = Object.assign(new Image(), { src: 'profiled.png' });
      await element.decode();
      const wide = new OffscreenCanvas(16400, 1);
      wide.getContext('2d').putImageData(image, 0, 0);
      const bitmaps = ['none', 'premultiply'].map((premultiplyAlpha) => createImageBitmap(image, { premultiplyAlpha }));
      const sources = [...(await Promise.all(bitmaps)), await createImageBitmap(wide), element, wide];
      const textures = [await loadTexture('profiled.png'), ...sources.map((source) => new Texture({ source }))];
      const drawBothWays = (texture) => ['opaque', 'blend'].forEach((alphaMode) => draw(texture, alphaMode));

      // Shaders are compiled first, with a texture of plain bytes.
      drawBothWays(new Texture({ source: image }));
      await read();
      const calls = watchWaits();
      textures.forEach(drawBothWays);
      const during = calls.splice(0);
      wide.getContext('2d').getImageData(0, 0, 1, 1);
      return { waits: during, controlWaits: calls };
    }, backend, TEXELS.flat());
    expect(waits).toEqual([]);
    expect(controlWaits).toEqual([{ name: 'getImageData', texels: 1 }]);
  });

  test('an opaque 4096×4096 image is not read back, as a file with an alpha channel or as a bitmap', async () => {
    const page = await openAs(userAgent);
    const calls = await page.evaluate(async () => {
      const { Texture, loadTexture } = await import('diptych');
      const canvas = new OffscreenCanvas(4096, 4096);
      canvas.getContext('2d', { willReadFrequently: true }).fillRect(0, 0, 4096, 4096);
      const [file, source] = [await canvas.convertToBlob(), await createImageBitmap(canvas)];
      const log = (await import('/tools.js')).watchWaits();
      await loadTexture(file);
      new Texture({ source });
      return log;
    });
    expect(calls).toEqual(userAgent ? Array(2).fill({ name: 'getImageData', texels: 256 * 256 }) : []);
  });

  test.each(['webgpu', 'webgl2'])('on %s, one translucent texel in a large bitmap is straightened', async (backend) => {
    const page = await openAs(userAgent);
    const pictures = await page.evaluate(async (name) => {
      const { Texture } = await import('diptych');
      const { draw, read } = await (await import('/tools.js')).start(name);
      const texture = new Texture({ width: 1, height: 1, data: [0, 0, 0, 0], filter: 'nearest' });
      const seen = [];
      // The picture's one row shows the middle row of the image. Each bitmap replaces one of another size.
      for (const height of [301, 1101]) {
        const image = new ImageData(8, height);
        image.data.fill(255).set([200, 100, 50, 51], 4 * (8 * (height >> 1) + 7));
        const source = await createImageBitmap(image, { premultiplyAlpha: 'premultiply' });
        texture.update({ source });
        source.close();
        draw(texture);
        seen.push((await read()).slice(-8));
      }
      return seen;
    }, backend);
    expect(pictures).toEqual(Array(2).fill([255, 255, 255, 255, 200, 100, 50, 255]));
  });

  test('a bitmap from another origin is refused by name', async () => {
    const page = await openAs(userAgent);
    const fault = await page.evaluate(async () => {
      const { Texture } = await import('diptych');
      // The same server, under a name that makes it another origin.
      const element = Object.assign(new Image(), { src: `http://localhost:${location.port}/profiled.png` });
      await element.decode();
      const made = createImageBitmap(element).then((source) => new Texture({ source, name: 'Far' }));
      return made.catch(({ code, message }) => `${code} ${message}`);
    });
    expect(fault).toMatch(/^invalid-texture Texture "Far".*another origin/);
  });
});

describe('where createImageBitmap ignores its options', () => {
  async function loadAndDraw(url) {
    const { loadTexture } = await import('diptych');
    const { ignoreBitmapOptions, start } = await import('/tools.js');
    ignoreBitmapOptions();
    const { draw, read } = await start('webgpu');
    draw(await loadTexture(url, { filter: 'nearest' }));
    return read();
  }
  const decoderRequests = (page) => page.requests.filter((path) => path.includes('decode-png'));

  test("a page gets the file's bytes, without downloading the PNG decoder", async () => {
    const page = await open();
    expect(await page.evaluate(loadAndDraw, 'profiled.png')).toEqual(COLORS);
    expect(decoderRequests(page)).toEqual([]);
  });

  test("a worker gets the file's bytes", async () => {
    const page = await open();
    const picture = await page.evaluate(() => new Promise((resolve) => {
      new Worker('/worker.js', { type: 'module' }).onmessage = ({ data }) => resolve(data);
    }));
    expect(picture).toEqual(COLORS);
  });

  test("a policy that bars blob URLs leaves a PNG's bytes, and an AVIF without its profile", async () => {
    const page = await open();
    await page.evaluate(() => {
      const policy = { httpEquiv: 'Content-Security-Policy', content: "default-src 'self'" };
      document.head.append(Object.assign(document.createElement('meta'), policy));
    });
    expect(await page.evaluate(loadAndDraw, 'profiled.png')).toEqual(COLORS);
    expect(decoderRequests(page)).toHaveLength(1);
    const avif = await page.evaluate(async () => {
      const { draw, read } = await (await import('/tools.js')).start('webgl2');
      draw(await (await import('diptych')).loadTexture('profiled.avif', { filter: 'nearest' }));
      return read();
    });
    // Only the last four texels are opaque.
    expect(avif.slice(16)).toEqual(COLORS.slice(16));
    for (const error of page.errors.splice(0)) expect(error).toMatch(/Content Security Policy/);
  });

  test('many files share one context, which is replaced once it is lost', async () => {
    const page = await open();
    const { made, picture } = await page.evaluate(async () => {
      const { loadTexture } = await import('diptych');
      const { afterCall } = await import('api-spy');
      const { ignoreBitmapOptions, start } = await import('/tools.js');
      ignoreBitmapOptions();
      const { draw, read } = await start('webgpu');
      const contexts = [];
      afterCall(HTMLCanvasElement.prototype, 'getContext', (_, context, [kind]) => {
        if (kind === 'webgl2') contexts.push(context);
      });
      const load = () => loadTexture('profiled.png', { filter: 'nearest' });
      await Promise.all(Array.from({ length: 20 }, load));
      const before = contexts.length;
      contexts[0].getExtension('WEBGL_lose_context').loseContext();
      draw(await load());
      return { made: [before, contexts.length], picture: await read() };
    });
    expect({ made, picture }).toEqual({ made: [1, 2], picture: COLORS });
  });
});

test.each(['webgpu', 'webgl2'])('on %s, an image element may show a 16-bit PNG', async (backend) => {
  const page = await open();
  const picture = await page.evaluate(async (name) => {
    const { Texture } = await import('diptych');
    const { draw, read } = await (await import('/tools.js')).start(name);
    const source = Object.assign(new Image(), { src: 'deep.png' });
    await source.decode();
    draw(new Texture({ source, filter: 'nearest' }));
    return read();
  }, backend);
  expect(picture).toEqual(COLORS);
});

test('a video with size attributes is a texture of its own size, and keeps it through an update', async () => {
  const page = await open();
  const { size, ends } = await page.evaluate(async () => {
    const { Texture } = await import('diptych');
    const { draw, read } = await (await import('/tools.js')).start('webgpu');
    const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 16 });
    const source = Object.assign(document.createElement('video'), { width: 5, height: 40, muted: true });
    source.srcObject = canvas.captureStream();
    const context = canvas.getContext('2d');
    context.fillRect(0, 0, 32, 16);
    Object.assign(context, { fillStyle: '#fff' }).fillRect(16, 0, 16, 16);
    await source.play();
    const texture = new Texture({ source, filter: 'nearest' });
    texture.update();
    draw(texture);
    const picture = await read();
    return { size: [texture.width, texture.height], ends: [picture[0] > 128, picture[28] > 128] };
  });
  expect({ size, ends }).toEqual({ size: [32, 16], ends: [false, true] });
});

test('an element that is given another size than its own is refused, with its size', async () => {
  const page = await open();
  const message = await page.evaluate(async () => {
    const { Texture } = await import('diptych');
    const source = Object.assign(new Image(), { src: 'profiled.png' });
    return source.decode().then(() => new Texture({ source, width: 4 })).catch((error) => error.message);
  });
  expect(message).toMatch(/its source is 8×1/);
});

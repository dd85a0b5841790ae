/** Any image that a page can hold is a texture, whole. Each tile shows red and green above blue and yellow. */
import { Texture, loadTexture } from 'diptych';
import { expectEqual } from '../driver/expect';
import { cornerProbes } from '../expected';
import { png } from '../gltf-file';
import { TURNED_JPEG } from '../image-files';
import { at, still, tile, unlit } from '../props';
import type { ConformanceScene } from '../scene';

const TILE = 16;
const COLORS = ['red', 'lime', 'blue', 'yellow'];

/** What it shows, the texture's size, and how to make it with elements that are put in `stage`. */
type Case = [what: string, size: [number, number] | undefined, make: (stage: HTMLElement) => Promise<Texture>];

function sourcesScene(name: string, cases: Case[]): ConformanceScene {
  return {
    name,
    needsPage: true,
    size: [TILE * cases.length, TILE],
    build: still(async (scene) => {
      for (const [index, [what, size, make]] of cases.entries()) {
        const stage = document.body.appendChild(document.createElement('div'));
        const texture = await make(stage).catch((error) => Promise.reject(new Error(`${what}: ${error}`)));
        if (size) expectEqual([texture.width, texture.height], size, `the size of ${what}`);
        stage.remove();
        texture.setSampling({ filter: 'nearest', mipFilter: 'nearest' });
        scene.add(tile(unlit('#ffffff', { texture }), at(TILE * (index + 0.5), TILE / 2), TILE));
      }
    }),
    probes: cases.flatMap(([what], index) =>
      cornerProbes(TILE * (index + 0.5), TILE / 2, TILE, what).map((corner) => ({ ...corner, within: 2 }))),
  };
}

/** Four rectangles that fill a box. */
function quarters(width: number, height: number, paint = COLORS.map((color) => `fill="${color}"`)): string {
  const [w, h] = [width / 2, height / 2];
  const place = (i: number): string => `x="${(i % 2) * w}" y="${(i >> 1) * h}" width="${w}" height="${h}"`;
  return paint.map((each, i) => `<rect ${place(i)} ${each}/>`).join('');
}

function svg(attributes: string, width = 16, height = 8): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" ${attributes}>${quarters(width, height)}</svg>`;
}

const svgUrl = (text: string): string => URL.createObjectURL(new Blob([text], { type: 'image/svg+xml' }));

function paintedCanvas(owner = document): HTMLCanvasElement {
  const canvas = Object.assign(owner.createElement('canvas'), { width: 16, height: 8 });
  const context = canvas.getContext('2d')!;
  for (const [i, fillStyle] of COLORS.entries()) {
    Object.assign(context, { fillStyle }).fillRect((i % 2) * 8, (i >> 1) * 4, 8, 4);
  }
  return canvas;
}

const pngUrl = (): string => paintedCanvas().toDataURL();
const pngFile = async (): Promise<ArrayBuffer> => (await fetch(pngUrl())).arrayBuffer();

/** Puts markup on the page, and waits for its image. */
function shown<Image extends HTMLImageElement | SVGImageElement>(stage: Element, html: string): Promise<Image> {
  stage.innerHTML = html;
  const image = stage.querySelector<Image>('img, image')!;
  return new Promise((resolve) => (image.onload = image.onerror = () => resolve(image)));
}

function element(what: string, size: Case[1], html: () => string): Case {
  return [what, size, async (stage) => new Texture({ source: await shown(stage, html()) })];
}

function file(what: string, size: Case[1], content: BlobPart): Case {
  return [what, size, () => loadTexture(new Blob([content]))];
}

function inline(what: string, size: Case[1], html: string): Case {
  return [what, size, (stage) => loadTexture(Object.assign(stage, { innerHTML: html }).querySelector('svg')!)];
}

function foreign(what: string, make: (other: typeof globalThis) => Promise<Texture>): Case {
  return [what, [16, 8], (stage) => make(stage.appendChild(document.createElement('iframe')).contentWindow as never)];
}

const BOX = 'viewBox="0 0 16 8"';
const SIZED = `width="16" height="8" ${BOX}`;

const PROLOG = `\ufeff<?xml version="1.0" encoding="UTF-8"?>
<!-- It's not <svg width="1" height="1"> -->
<!DOCTYPE svg [ <!ENTITY quoted "<svg width='2'/>"> <!-- Nor <svg> --> ]>
`;

const utf16 = (text: string): Uint16Array<ArrayBuffer> => Uint16Array.from(text, (each) => each.charCodeAt(0));

async function refusal(make: () => unknown): Promise<string> {
  return Promise.resolve().then(make).then(() => 'accepted', ({ code }) => code);
}

export const scenes: ConformanceScene[] = [
  {
    ...sourcesScene('image-sources/elements-of-any-size', [
      element('only a viewBox', [1024, 512], () => `<img src="${svgUrl(svg(BOX))}">`),
      element('a tall viewBox, shown square', [512, 1024], () =>
        `<img width="40" height="40" src="${svgUrl(svg('viewBox="0 0 8 16"', 8, 16))}">`),
      element('SVG with size attributes', [16, 8], () => `<img width="40" height="40" src="${svgUrl(svg(SIZED))}">`),
      element('SVG with a CSS size', [16, 8], () =>
        `<img style="width:5px;height:9px" src="${svgUrl(svg('width="16" height="8"'))}">`),
      element('SVG with one side', [32, 16], () => `<img src="${svgUrl(svg(`width="32" ${BOX}`))}">`),
      element('PNG with size attributes', [16, 8], () => `<img width="5" height="40" src="${pngUrl()}">`),
      element('a picture', [16, 8], () => `<picture><source srcset="${pngUrl()} 4x"><img></picture>`),
      element('an EXIF orientation', [16, 16], () =>
        `<img width="7" src="${URL.createObjectURL(new Blob([TURNED_JPEG]))}">`),
      element('an SVG image element', [16, 8], () => `<svg><image width="5" height="40" href="${pngUrl()}"/></svg>`),
      ['SVG whose URL is revoked', undefined, async (stage) => {
        const source = await shown<HTMLImageElement>(stage, `<img width="64" src="${svgUrl(svg(SIZED))}">`);
        URL.revokeObjectURL(source.src);
        return new Texture({ source });
      }],
      ['an element that is read again', [16, 8], async (stage) => {
        const url = URL.createObjectURL(new Blob([await png(1, [0, 0, 0, 255])]));
        const source = await shown<HTMLImageElement>(stage, `<img src="${url}">`);
        const texture = new Texture({ source });
        await Object.assign(source, { src: pngUrl() }).decode();
        expectEqual(texture.width, 1, 'the width before the update');
        texture.update();
        return texture;
      }],
    ]),
    async check() {
      const stage = document.createElement('div');
      const broken = await shown(stage, '<img src="data:image/png;base64,AAAA">');
      const unloaded = Object.assign(new Image(), { src: svgUrl(svg(SIZED)) });
      const sources = [unloaded, broken, new Image(), document.createElementNS('http://www.w3.org/2000/svg', 'image')];
      const codes = await Promise.all(sources.map((source) => refusal(() => new Texture({ source }))));
      expectEqual(codes, Array(4).fill('invalid-texture'), 'elements with no picture');
    },
  },
  {
    ...sourcesScene('image-sources/svg-files-and-inline-svg', [
      file('a stated size', [16, 8], svg('width="16" height="8"')),
      file('only a viewBox', [1024, 512], svg(BOX)),
      file('percentages', [512, 1024], svg(`width='100%' height = "100%" viewBox="0,0,8,16"`, 8, 16)),
      file('one side, in inches', [96, 48], svg(`height=".5in" stroke-width="3" ${BOX}`)),
      file('no size at all', [300, 150], svg('', 300, 150)),
      file('a prolog', [16, 8], PROLOG + svg(SIZED)),
      file('UTF-16', [16, 8], utf16(`\ufeff<?xml version="1.0" encoding="UTF-16"?>${svg(SIZED)}`)),
      inline('an element that the page styles', [1024, 512], `<style>.a { fill: lime } .b { display: none }</style>
        <div style="color:red;--blue:blue"><svg ${BOX} style="width:30px;fill:yellow">
          ${quarters(16, 8, ['fill="currentColor"', 'class="a"', 'style="fill:var(--blue)"', ''])}
          <rect class="b" width="16" height="8"/>
        </svg></div>`),
      inline('an element that uses shared definitions', [32, 16], `
        <svg style="width:32px;height:16px"><use href="#shared" fill="red" transform="scale(2)"/></svg>
        <svg width="0" height="0">
          <linearGradient id="paint"><stop stop-color="lime"/></linearGradient>
          <g id="shared">${quarters(16, 8, ['', 'fill="url(#paint)"', 'fill="blue"', 'fill="yellow"'])}</g>
        </svg>`),
    ]),
    async check() {
      const loads = [svg(SIZED).slice(0, -9), '<note/>'].map((text) => refusal(() => loadTexture(new Blob([text]))));
      expectEqual(await Promise.all(loads), Array(2).fill('invalid-texture'), 'a cut file, and other XML');
    },
  },
  sourcesScene('image-sources/from-another-window-or-a-video', [
    foreign('a File', async (other) => loadTexture(new other.File([await pngFile()], 'a.png'))),
    foreign('a URL', (other) => loadTexture(new other.URL(pngUrl()))),
    foreign('a canvas', async (other) => new Texture({ source: paintedCanvas(other.document) })),
    foreign('ImageData', async (other) =>
      new Texture({ source: paintedCanvas(other.document).getContext('2d')!.getImageData(0, 0, 16, 8) })),
    foreign('a bitmap', async (other) => new Texture({ source: await other.createImageBitmap(paintedCanvas()) })),
    foreign('an element', async (other) => {
      const source = Object.assign(new other.Image(3, 3), { src: pngUrl() });
      await new Promise((resolve) => (source.onload = resolve));
      return new Texture({ source });
    }),
    ['a VideoFrame that is then closed', [16, 8], async () => {
      const Frame = Reflect.get(globalThis, 'VideoFrame') as (new (...all: unknown[]) => VideoFrame) | undefined;
      if (!Frame) return new Texture({ source: paintedCanvas() });
      const source = new Frame(paintedCanvas(), { timestamp: 0 });
      const texture = new Texture({ source });
      (source as { close(): void }).close();
      texture.update();
      return texture;
    }],
  ]),
];

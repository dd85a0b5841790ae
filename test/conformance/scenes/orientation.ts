import { Mesh, RenderTarget, Scene, Texture, loadTexture, type Renderer } from 'diptych';
import { BLACK, BLUE, GREEN, RED, WHITE, YELLOW, cornerProbes, probe } from '../expected';
import { at, cornerImage, cornerTexture, pixelCamera, still, tile, unlit } from '../props';
import type { ConformanceScene, DrawFrame } from '../scene';

const SOURCES = ['bytes', 'ImageData', 'a canvas', 'an ImageBitmap', 'an image element', 'a loaded file'];

async function cornerTextures(): Promise<Texture[]> {
  const imageData = new ImageData(cornerImage().data, 2, 2);
  const canvas = Object.assign(document.createElement('canvas'), { width: 2, height: 2 });
  canvas.getContext('2d')!.putImageData(imageData, 0, 0);
  const bitmap = await createImageBitmap(imageData);
  const image = Object.assign(new Image(), { src: canvas.toDataURL() });
  await image.decode();
  const textures = [imageData, canvas, bitmap, image].map((source) => new Texture({ source, filter: 'nearest' }));
  bitmap.close();
  return [cornerTexture(), ...textures, await loadTexture(image.src, { filter: 'nearest' })];
}

function addCorners(scene: Scene): void {
  scene.add(tile('#ff0000', at(16, 16), 32));
  scene.add(tile('#00ff00', at(48, 16), 32));
  scene.add(tile('#0000ff', at(16, 48), 32));
  scene.add(tile('#ffff00', at(48, 48), 32));
}

/** Counter-clockwise on the left and clockwise on the right: single-sided above, and double-sided below. */
function addWindings(scene: Scene): void {
  const positions = [-0.5, -0.5, 0, 0.5, -0.5, 0, 0, 0.5, 0];
  for (const [column, indices] of [[0, 1, 2], [0, 2, 1]].entries()) {
    const mesh = new Mesh({ positions, indices });
    scene.add(tile('#ffffff', at(16 + 32 * column, 16), 24, mesh));
    scene.add(tile(unlit('#ffffff', { doubleSided: true }), at(16 + 32 * column, 48), 24, mesh));
  }
}

const WINDING_PROBES = [
  probe(16, 20, WHITE, 'a counter-clockwise triangle'),
  probe(48, 20, BLACK, 'a clockwise triangle is culled'),
  probe(16, 52, WHITE, 'a double-sided counter-clockwise triangle'),
  probe(48, 52, WHITE, 'a double-sided clockwise triangle'),
];

/** Draws what `fill` adds into a texture, and that over the whole picture. */
function throughTarget(fill: (scene: Scene) => void): (renderer: Renderer) => DrawFrame {
  return (renderer) => {
    const inner = new Scene({ background: '#000000' });
    fill(inner);
    const target = new RenderTarget({ width: 64, height: 64 });
    const scene = new Scene();
    scene.add(tile(unlit('#ffffff', { texture: target }), at(32, 32), 64));
    const camera = pixelCamera();
    return () => renderer.render([{ scene: inner, camera, target }, { scene, camera }]);
  };
}

export const scenes: ConformanceScene[] = [
  {
    name: 'orientation/page-shows-top-left-first',
    page: '#ffffff',
    build: still(addCorners),
    probes: cornerProbes(32, 32, 64, 'the page'),
  },
  {
    name: 'orientation/texture-sources',
    needsPage: true,
    size: [96, 16],
    build: still(async (scene) => {
      for (const [i, texture] of (await cornerTextures()).entries()) {
        scene.add(tile(unlit('#ffffff', { texture }), at(8 + 16 * i, 8)));
      }
    }),
    probes: SOURCES.flatMap((source, i) => cornerProbes(8 + 16 * i, 8, 12, source)),
  },
  {
    name: 'orientation/render-target',
    build: throughTarget(addCorners),
    probes: cornerProbes(32, 32, 64, 'a render target'),
  },
  {
    name: 'orientation/read-back-of-odd-width',
    size: [67, 5],
    build: still((scene) => {
      scene.add(tile('#ff0000', at(0.5, 0.5), 1));
      scene.add(tile('#00ff00', at(66.5, 0.5), 1));
      scene.add(tile('#0000ff', at(0.5, 4.5), 1));
      scene.add(tile('#ffff00', at(66.5, 4.5), 1));
    }),
    probes: [
      probe(0, 0, RED, 'the first pixel'),
      probe(66, 0, GREEN, 'the end of the first row'),
      probe(0, 1, BLACK, 'the start of the second row'),
      probe(0, 4, BLUE, 'the start of the last row'),
      probe(66, 4, YELLOW, 'the last pixel'),
    ],
  },
  { name: 'orientation/winding-on-screen', build: still(addWindings), probes: WINDING_PROBES },
  { name: 'orientation/winding-in-render-target', build: throughTarget(addWindings), probes: WINDING_PROBES },
];

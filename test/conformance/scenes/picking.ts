/** `pick` hits what is drawn, and finds the pointer under any CSS. */
import {
  Mesh, MeshInstancer, OrbitControls, Primitive, RenderTarget, Scene, Texture, createRenderer, loadTexture, pick,
  ClipCap, cube, pointerPosition, quad, torus, type Material, type OrthographicCamera as Camera, type Renderer,
} from 'diptych';
import { pixelAt } from '../compare';
import { expectEqual, expectNear } from '../driver/expect';
import { BLACK, WHITE, probe } from '../expected';
import { png } from '../gltf-file';
import { at, onPage, pixelCamera, stripTexture, tile, unlit } from '../props';
import type { ConformanceScene, Picture } from '../scene';

/** A scene in which a pixel must be hit if it is fully drawn, and missed if it and those around it are black. */
function hitsScene(name: string, probes: ConformanceScene['probes'], fill: Fill): ConformanceScene {
  const built = new WeakMap<Renderer, [Scene, Camera]>();
  return {
    name,
    async build(renderer) {
      const [scene, camera] = [new Scene({ background: '#000000' }), pixelCamera()];
      await fill(scene, renderer);
      built.set(renderer, [scene, camera]);
      return () => renderer.render(scene, camera);
    },
    probes,
    check: (picture, renderer) => checkHits(picture, ...built.get(renderer)!),
  };
}

type Fill = (scene: Scene, renderer: Renderer) => unknown;

function checkHits(picture: Picture, scene: Scene, camera: Camera): void {
  const red = (x: number, y: number): number => pixelAt(picture, x, y)[0];
  for (let y = 1; y < picture.height - 1; y++) {
    for (let x = 1; x < picture.width - 1; x++) {
      const isClear = [-1, 0, 1].every((down) => [-1, 0, 1].every((right) => !red(x + right, y + down)));
      if (!isClear && red(x, y) < 255) continue;
      expectEqual(!!pick(scene, camera, [x + 0.5, y + 0.5]), !isClear, `a hit at (${x}, ${y})`);
    }
  }
}

const whites = (alphas: number[]): number[][] => alphas.map((alpha) => [255, 255, 255, alpha]);
const mask = (options: Parameters<typeof unlit>[1]): Material => unlit('#ffffff', { alphaMode: 'mask', ...options });

const addCutOuts: Fill = async (scene, renderer) => {
  let count = 0;
  const next = (): [number, number, number] => at(8 + 16 * (count % 4), 8 + 16 * (count++ >> 2));
  const add = (material: Material, mesh?: Mesh): unknown => scene.add(tile(material, next(), 16, mesh));
  const halves = whites([0, 255]);
  const texture = stripTexture(halves);

  add(mask({ texture }));
  add(mask({ texture: stripTexture(halves, { filter: 'linear' }), alphaCutoff: 0.9 }));
  for (const wrap of ['repeat', 'mirror', 'clamp'] as const) {
    const uvTransforms = { texture: { scale: [2, 2], offset: [-1, 0] } } as const;
    add(mask({ texture: stripTexture(halves, { wrap }), uvTransforms }));
  }
  add(mask({ texture, uvTransforms: { texture: { rotation: 0.6, offset: [-0.2, 0] } } }));
  const { geometry } = quad();
  const mirrored = new Mesh({ ...geometry, uvs1: geometry.uvs!.map((value) => 1 - value) });
  add(mask({ texture, uvTransforms: { texture: { set: 1 } } }), mirrored);
  add(mask({ opacity: 0.8 }), new Mesh({ ...geometry, colors: [1, 1, 0, 0].flatMap((alpha) => [1, 1, 1, alpha]) }));
  add(unlit('#ffffff', { texture, alphaMode: 'blend' }));

  const steps = stripTexture(whites([255, 0, 150, 255]));
  const instancer = scene.add(new MeshInstancer(quad({ size: 16 }), { material: mask({ texture: steps }) }));
  instancer.add({ position: next(), uvRect: [0, 0, 0.5, 1] });
  instancer.add({ position: next(), color: [1, 1, 1, 0.7] });

  // The hole lies far from the corner of the canvas, of which only a part is read.
  const source = Object.assign(document.createElement('canvas'), { width: 512, height: 512 });
  Object.assign(source.getContext('2d')!, { fillStyle: '#fff' }).fillRect(0, 256, 256, 256);
  add(mask({ texture: new Texture({ source, filter: 'nearest' }) }));
  add(mask({ texture: new Texture({ source: await createImageBitmap(source), filter: 'nearest' }) }));
  add(mask({ texture: await loadTexture(new Blob([await png(2, halves.flat())]), { filter: 'nearest' }) }));

  const target = new RenderTarget({ width: 2, height: 2, filter: 'nearest' });
  const studio = new Scene();
  studio.add(tile('#ffffff', at(0.5, 0.5), 1));
  renderer.render([{ scene: studio, camera: pixelCamera(2, 2), target }]);
  await renderer.readPixels(target);
  add(mask({ texture: target }));
};

const addLinesAndPoints: Fill = (scene) => {
  const material = unlit('#ffffff', { lineWidth: 6, pointSize: 10 });
  const mesh = (topology: Mesh['topology'], ...places: number[][]): Mesh =>
    new Mesh({ topology, material, positions: places.flatMap(([x, y]) => at(x, y)) });
  scene.add(new Primitive(mesh('lines', [4, 8], [28, 8], [36, 4], [58, 22])));
  scene.add(new Primitive(mesh('line-strip', [4, 24], [20, 24], [36, 27])));
  const points = scene.add(new MeshInstancer(mesh('points', [0, 0], [0, 7])));
  for (const x of [10, 30, 50]) points.add({ position: at(x, 40), scale: [2, 2, 2] });
};

/** With its back faces culled, the inside of a mesh that has no cap is black. */
const addSections: Fill = (scene) => {
  const clipPlanes = [{ point: [0, 0, 0], normal: [0, 0, -1] }, { point: at(0, 54), normal: [0, 1, 0] }];
  const cut = (node: Primitive, clipCap?: ClipCap): Primitive =>
    Object.assign(scene.add(node), { clipPlanes, clipCap });
  cut(tile('#ffffff', at(16, 16), 20, cube()));
  cut(tile('#ffffff', at(48, 16), 16, cube()), new ClipCap()).transform.setEuler(0.5, 0.6, 0);
  cut(tile('#ffffff', at(16, 48), 28, torus()), new ClipCap()).transform.setEuler(Math.PI / 2, 0, 0);
  cut(tile('#ffffff', at(48, 48), 24)).transform.setEuler(0, 0.5, 0);
};

/** The place on an 80×40 canvas that every event below is aimed at. */
const AIM = [20, 10];
const QUARTER_TURN = 'transform:translateX(40px) rotate(90deg)';

type Style = [what: string, outer: string, container: string, canvas: string, client: [x: number, y: number]];

/** The outer element is at (100, 100), and each transform is about its element's top left. */
const STYLES: Style[] = [
  ['no CSS', '', '', '', [120, 110]],
  ['padding and borders', '', 'padding:16px;border:3px solid', 'padding:2px 5px;border:4px solid', [148, 135]],
  ['a border box', '', '', 'box-sizing:border-box;width:94px;height:54px;padding:3px;border:4px solid', [127, 117]],
  ['scrolling', 'overflow:hidden;width:50px;height:30px', '', '', [113, 105]],
  ['a scale', 'transform:scale(2,3)', 'padding:5px', 'border:1px solid', [152, 148]],
  ['a flip', '', '', 'transform:translateX(80px) scaleX(-1);padding-left:6px', [154, 110]],
  ['a half turn', 'transform:translate(80px,40px) rotate(180deg)', '', '', [160, 130]],
  ['a quarter turn', '', QUARTER_TURN, 'border:2px solid', [128, 122]],
  ['a turn and a scale', 'transform:scale(5)', 'transform:matrix(.8,.6,-.6,.8,0,0)', '', [150, 200]],
  ['a skew', '', 'transform:skewX(45deg)', '', [130, 110]],
  // The aim is 30 px along the border box, so 24 px across and 18 px back. The container brings it 100 px forward.
  ['perspective', 'perspective:164px;perspective-origin:0 0', 'transform-style:preserve-3d;transform:translateZ(100px)',
    `padding:4px;border:6px solid;transform:rotateY(${Math.atan2(3, 4)}rad)`, [148, 140]],
  ['zoom', '', 'zoom:2;padding:5px', 'border:1px solid', [152, 132]],
  ['zoom and a turn', QUARTER_TURN, 'zoom:2', 'padding:3px', [114, 146]],
  ['zoom and perspective', 'transform:matrix3d(1,0,0,.002,0,1,0,0,0,0,1,0,0,0,0,1)', 'zoom:2', 'border:5px solid',
    [100 + 50 / 1.1, 100 + 30 / 1.1]],
];

interface Stage {
  readonly outer: HTMLElement;
  readonly container: HTMLElement;
  readonly canvas: HTMLCanvasElement;
}

/** Runs a check with a function that shows one camera on another 80×40 canvas, in a new element at (100, 100). */
async function withStages(
  check: (addStage: (parent: ParentNode) => Promise<Stage>, scene: Scene, camera: Camera, page: Element) => unknown,
): Promise<void> {
  const [scene, camera] = [new Scene(), pixelCamera(80, 40)];
  scene.add(tile('#ffffff', at(AIM[0], AIM[1]), 3));
  const page = document.body.appendChild(document.createElement('div'));
  const renderers: Renderer[] = [];
  const addStage = async (parent: ParentNode): Promise<Stage> => {
    const outer = parent.appendChild(document.createElement('div'));
    const container = outer.appendChild(document.createElement('div'));
    restyle({ outer, container });
    // Firefox keeps a WebGPU device for a while after `dispose`, and the suite would lose that in place of its own.
    const renderer = await createRenderer({ target: container, backends: ['webgl2'] });
    renderers.push(renderer);
    renderer.render(scene, camera);
    return {
      outer,
      container,
      get canvas() {
        return container.querySelector('canvas')!;
      },
    };
  };
  try {
    await check(addStage, scene, camera, page);
  } finally {
    for (const renderer of renderers) renderer.dispose();
    page.remove();
  }
}

function restyle(stage: Omit<Stage, 'canvas'> & Partial<Stage>, outer = '', container = '', canvas = ''): void {
  const box = 'display:block;box-sizing:content-box;width:80px;height:40px;transform-origin:0 0';
  stage.outer.style.cssText = `${box};position:fixed;left:100px;top:100px;${outer}`;
  stage.container.style.cssText = `${box};${container}`;
  if (stage.canvas) stage.canvas.style.cssText = `${box};${canvas}`;
  // This moves only an element whose overflow is hidden.
  stage.outer.scrollTo(7, 5);
}

/** Dispatches a click, and gives what `read` makes of it in a listener on the target's window. */
function click<T>(target: Element, [clientX, clientY]: number[], read: (event: MouseEvent) => T): T {
  const view = target.ownerDocument.defaultView!;
  let result!: T;
  view.addEventListener('click', (event) => (result = read(event)), { once: true });
  target.dispatchEvent(new view.MouseEvent('click', { clientX, clientY, bubbles: true, composed: true }));
  return result;
}

function pointerScene(name: string, check: Parameters<typeof withStages>[0]): ConformanceScene {
  return {
    name,
    needsPage: true,
    size: [8, 8],
    build: (renderer) => () => renderer.render(new Scene({ background: '#000000' }), pixelCamera()),
    probes: [probe(4, 4, BLACK, 'the background')],
    check: () => withStages(check),
  };
}

export const scenes: ConformanceScene[] = [
  hitsScene('picking/sections', [
    probe(16, 16, BLACK, 'an open cut'),
    probe(48, 16, WHITE, 'a cap'),
    probe(16, 48, BLACK, 'the hole in a ring'),
  ], addSections),
  onPage(hitsScene('picking/cut-outs', [probe(4, 8, BLACK, 'a hole'), probe(12, 8, WHITE, 'the rest')], addCutOuts)),
  hitsScene('picking/lines-and-points', [probe(16, 10, WHITE, 'a line'), probe(54, 58, WHITE, 'a point')],
    addLinesAndPoints),

  pointerScene('picking/an-event-under-any-css', async (addStage, scene, camera, page) => {
    const stage = await addStage(page.attachShadow({ mode: 'open' }));
    for (const [what, outer, container, canvas, client] of STYLES) {
      if (what.includes('zoom') && !CSS.supports('zoom', '2')) continue;
      restyle(stage, outer, container, canvas);
      const within = what.includes('perspective') ? 1 : 0.02;
      expectNear(click(stage.container, client, (event) => pointerPosition(camera, event)), AIM, what, within);
      expectEqual(click(stage.canvas, client, (event) => !!pick(scene, camera, event)), true, `a hit under ${what}`);
    }
    restyle(stage);
    const touch = { clientX: 120, clientY: 110, target: stage.canvas };
    expectNear(pointerPosition(camera, { changedTouches: [touch] }), AIM, 'a touch event', 0.02);
    restyle(stage, 'display:none');
    expectEqual(pick(scene, camera, touch), undefined, 'a hit on a hidden canvas');

    // On the canvas, which is turned and twice its size, the drag goes 8 pixels right and 4 down.
    restyle(stage, 'transform:scale(2)', 'padding:16px', QUARTER_TURN);
    const controls = new OrbitControls(camera, stage.container, { target: at(40, 20), damping: 0 });
    // Only a real pointer can be captured.
    stage.container.setPointerCapture = () => {};
    for (const [type, clientX, clientY] of [['pointerdown', 180, 150], ['pointermove', 172, 166]] as const) {
      stage.canvas.dispatchEvent(new PointerEvent(type, { clientX, clientY, buttons: 2, bubbles: true }));
    }
    controls.update();
    controls.dispose();
    expectNear(controls.target, at(32, 16), 'the target after a pan', 0.02);
  }),

  pointerScene('picking/an-event-among-canvases-and-frames', async (addStage, _, camera, page) => {
    const frame = page.appendChild(document.createElement('iframe'));
    frame.style.cssText = 'position:fixed;left:10px;top:0;border:5px solid;transform:scale(2);transform-origin:0 0';
    await new Promise((onload) => Object.assign(frame, { onload, srcdoc: '<!doctype html><body>' }));
    const inner = frame.contentDocument!.body;
    const [plain, framed] = [await addStage(page), await addStage(inner)];
    const check = (what: string, target: Element, client: number[], expected: number[]): void =>
      expectNear(click(target, client, (event) => pointerPosition(camera, event)), expected, what, 0.02);
    check('the first canvas', plain.canvas, [120, 110], AIM);
    check('the canvas in the frame', framed.canvas, [120, 110], AIM);
    check('something over the first canvas', document.body, [120, 110], AIM);
    check('something over the frame', document.body, [260, 230], AIM);
    check('a frame over the first canvas', inner.appendChild(document.createElement('div')), [50, 50], AIM);
    check('a captured pointer over the other canvas', plain.container, [260, 230], [160, 130]);
  }),
];

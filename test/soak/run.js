/** Switches and loses devices under an animation in canvases that come and go, and fails if anything piles up. */
import { startBrowser } from '../support/browser.js';

const ROUNDS = 10;
/** More than a browser has WebGL contexts. */
const CANVASES = 24;
/** Each round has four switches and a loss. */
const CYCLES_A_ROUND = 5;
/** Caches in the engine fill during the first rounds. */
const WARM_ROUNDS = 2;
const HEAP_ALLOWANCE_KB = 50;

async function setUp(kit, canvases) {
  const app = await kit.startApp();
  const texture = new kit.Texture({ width: 256, height: 256, data: new Uint8Array(4 * 256 * 256).fill(200) });
  const mesh = kit.cube({ material: new kit.StandardMaterial({ texture }) });
  const ring = app.scene.add(new kit.Group());
  for (let i = 0; i < 24; i++) {
    ring.add(new kit.Primitive(mesh, { position: [0.9 * Math.cos(i), 0.9 * Math.sin(i), 0], scale: [0.1, 0.1, 0.1] }));
  }
  app.scene.add(new kit.DirectionalLight());
  const target = new kit.RenderTarget({ width: 32, height: 32 });
  const gallery = kit.createWorld();
  Object.assign(gallery.material, { color: '#ffffff', texture: target });
  app.startOther = async () => {
    const other = await kit.createRenderer({ target: document.body, backends: [app.renderer.backend] });
    other.setSize(16, 16);
    other.on('error', ({ code }) => app.events.push(`error ${code}`));
    return other;
  };
  app.others = await Promise.all(Array.from({ length: canvases - 1 }, app.startOther));
  app.animate = (seconds) => {
    ring.transform.setAxisAngle([0, 0, 1], seconds);
    app.renderer.render([{ scene: app.scene, camera: app.camera, target }]);
    app.draw();
    for (const other of app.others) other.render(gallery.scene, gallery.camera);
  };
}

/** Losses alternate between the backends, and each step must end in a new picture. */
async function runCycles({ colorAt, kept, loseAndRecover, next, nextFrame, other, spy }, cycles) {
  const { renderer, material, events, animate, others, startOther } = kept.app;
  const switchAll = (backend) => Promise.all([renderer, ...others].map((each) => each.switchBackend(backend)));
  const loseAll = () => Promise.all([loseAndRecover(renderer), ...others.map((each) => next(each, 'restored'))]);
  renderer.start(animate);
  for (let cycle = 0; cycle < cycles; cycle++) {
    for (let step = 0; step < 5; step++) {
      if (step === cycle % 2) await loseAll();
      else await switchAll(other(renderer.backend));
      others.shift().dispose();
      others.push(await startOther());
      material.color = step % 2 ? '#ff0000' : cycle % 2 ? '#00ff00' : '#ffffff';
      await nextFrame();
      for (const color of await Promise.all([renderer, ...others].map((each) => colorAt(each)))) {
        if (color.some((value, i) => value !== 255 * material.color[i])) throw new Error(`A stale picture: ${color}`);
      }
    }
  }
  renderer.stop();
  // What drawing the target needs is freed within a second of its last change, once its picture is saved.
  await new Promise((resolve) => setTimeout(resolve, 1500));
  await renderer.finish();
  const faults = [...events.filter((event) => event.startsWith('error')), ...(await renderer.finish())];
  const count = (kind) => events.filter((event) => event.startsWith(kind)).length;
  const bytes = renderer.stats.gpuBytes;
  const tally = { switches: count('switch'), losses: count('lost'), live: spy.live(), bytes, faults };
  events.length = 0;
  return tally;
}

const { open, close } = await startBrowser({
  modules: { lifecycle: 'test/support/lifecycle-page.js' },
  // Compiled code lives on the heap, and would grow for the whole run as one function after another got hot.
  args: ['--js-flags=--jitless'],
});
try {
  const page = await open({ html: '<div id="view" style="width:64px;height:64px"></div>' });
  const kit = await page.evaluateHandle(() => import('lifecycle'));
  const devtools = await page.createCDPSession();
  await page.evaluate(setUp, kit, CANVASES);

  const rows = [];
  const faults = page.errors;
  for (let round = 0; round < ROUNDS; round++) {
    const tally = await page.evaluate(runCycles, kit, CYCLES_A_ROUND);
    // Wrappers of browser objects take more than one collection to go.
    for (let pass = 0; pass < 3; pass++) await devtools.send('HeapProfiler.collectGarbage');
    const { JSHeapUsedSize, Nodes, JSEventListeners } = await page.metrics();
    faults.push(...tally.faults);
    rows.push({
      switches: tally.switches + (rows.at(-1)?.switches ?? 0),
      losses: tally.losses + (rows.at(-1)?.losses ?? 0),
      live: Object.entries(tally.live).map(([kind, count]) => `${count} ${kind}`).sort().join(', '),
      gpuBytes: tally.bytes,
      nodes: Nodes,
      listeners: JSEventListeners,
      heapKb: Math.round(JSHeapUsedSize / 1000),
    });
    console.log(JSON.stringify(rows.at(-1)));
  }

  const [warm, last] = [rows[WARM_ROUNDS - 1], rows.at(-1)];
  if (rows.some(({ live }) => live !== rows[0].live)) faults.push('The count of GPU objects changed.');
  if (last.nodes > warm.nodes || last.listeners > warm.listeners) faults.push('Nodes or listeners piled up.');
  if (last.heapKb - warm.heapKb > HEAP_ALLOWANCE_KB) faults.push(`The heap grew by ${last.heapKb - warm.heapKb} kB.`);
  console.log(faults.join('\n') || `Flat after ${last.switches} switches and ${last.losses} losses.`);
  process.exitCode = faults.length ? 1 : 0;
} finally {
  await close();
}

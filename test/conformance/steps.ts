/** Takes one renderer through start-up, losses and switches, and captures the scene's picture after each. */
import { createRenderer, type Renderer } from 'diptych';
import { describeGrowth, spyOnGraphics } from './api-spy';
import type { Lane } from './lanes';
import { messageOf } from './message';
import { flatten, toImageData } from './picture';
import type { ConformanceScene, DrawFrame, Picture } from './scene';

/** What happens to a renderer next: it starts on a lane, switches to one, or loses its device there. */
export interface Step {
  readonly action: 'start' | 'switch' | 'lose';
  readonly lane: Lane;
}

/**
 * How a scene is tried against switches and losses. `'once'` takes one renderer through every lane and one loss.
 * `'all'` starts, loses and switches away from each lane in turn. `'off'` only starts each lane.
 */
export type Resilience = 'off' | 'once' | 'all';

export interface JourneyOptions {
  readonly colorTier?: 'fixed';
  /** Holds the canvas while the scene runs. Default: the page's body. */
  readonly stage?: HTMLElement;
  /** Takes a screenshot of an element. Without it, the read-back is laid over a scene's page colour. */
  readonly screenshot?: (element: HTMLElement, pixelRatio: number) => Promise<Picture>;
}

/** Receives what the steps produce. `moment` says how it came about, such as `'drawn after a loss'`. */
export interface StepObserver {
  picture(lane: Lane, moment: string, picture: Picture): void;
  failure(lane: Lane, moment: string, message: string): void;
}

const RECOVERY_DEADLINE_MS = 30_000;
const CAUSES = { start: 'start-up', switch: 'a switch', lose: 'a loss' };

/** The sequences of steps that cover some lanes, one for each renderer. `first` picks the lane for `'once'`. */
export function planSteps(lanes: readonly Lane[], resilience: Resilience, first: number): Step[][] {
  const step = (action: Step['action'], index: number): Step => ({ action, lane: lanes[index % lanes.length] });
  if (resilience === 'off') return lanes.map((_, i) => [step('start', i)]);
  if (resilience === 'all') return lanes.map((_, i) => [step('start', i), step('lose', i), step('switch', i + 1)]);
  const switches = Array.from({ length: Math.max(lanes.length - 1, 1) }, (_, i) => step('switch', first + i + 1));
  return [[step('start', first), step('lose', first), ...switches]];
}

/** Takes one renderer through the steps, and disposes of it. It never rejects: the observer gets every fault. */
export async function runSteps(
  scene: ConformanceScene,
  steps: readonly Step[],
  options: JourneyOptions,
  observer: StepObserver,
): Promise<void> {
  const spy = spyOnGraphics();
  const liveBefore = spy.live();
  const target = createTarget(scene, options.stage ?? document.body);
  let { lane } = steps[0];
  let moment = 'at start-up';
  let renderer: Renderer | undefined;
  const fail = (fault: unknown): void => observer.failure(lane, moment, messageOf(fault));

  async function inspect(drawing: Renderer): Promise<Picture> {
    if (drawing.backend !== lane.name) throw new Error(`"${drawing.backend}" drew in its place`);
    const picture = await capture(scene, drawing, target, options);
    for (const error of await drawing.finish()) fail(`the API reported: ${error}`);
    observer.picture(lane, moment, picture);
    return picture;
  }

  try {
    const tier = options.colorTier && { colorTier: options.colorTier };
    renderer = await createRenderer({ pixelRatio: 1, ...scene.options, ...tier, target, backends: [lane] });
    renderer.on('error', fail);
    const draw: DrawFrame = await scene.build(renderer);
    for (const step of steps) {
      lane = step.lane;
      if (step.action !== 'start') {
        moment = `redrawn after ${CAUSES[step.action]}`;
        await (step.action === 'lose' ? recover(renderer) : switchTo(renderer, lane));
        await inspect(renderer);
      }
      moment = `drawn after ${CAUSES[step.action]}`;
      draw();
      const picture = await inspect(renderer);
      try {
        scene.check?.(picture, renderer);
      } catch (error) {
        fail(error);
      }
    }
  } catch (error) {
    fail(error);
  }

  moment = 'after dispose';
  renderer?.dispose();
  target.remove();
  await new Promise((resolve) => setTimeout(resolve));
  const leaks = describeGrowth(liveBefore, spy.live());
  if (leaks) fail(`leaked ${leaks}`);
}

function createTarget(scene: ConformanceScene, container: HTMLElement): HTMLElement {
  const { size: [width, height] = [64, 64], page = 'none' } = scene;
  const target = container.appendChild(document.createElement('div'));
  Object.assign(target.style, { width: `${width}px`, height: `${height}px`, background: page });
  return target;
}

function switchTo(renderer: Renderer, lane: Lane): Promise<unknown> {
  // The factory is a new object, so that a switch to the lane that is already running still replaces the backend.
  return renderer.switchBackend({ name: lane.name, create: (options) => lane.create(options) });
}

function recover(renderer: Renderer): Promise<void> {
  return new Promise((resolve, reject) => {
    spyOnGraphics().lose();
    const deadline = setTimeout(() => reject(new Error('the renderer never recovered')), RECOVERY_DEADLINE_MS);
    const stop = renderer.on('restored', () => {
      clearTimeout(deadline);
      stop();
      resolve();
    });
  });
}

async function capture(
  scene: ConformanceScene,
  renderer: Renderer,
  target: HTMLElement,
  { screenshot }: JourneyOptions,
): Promise<Picture> {
  if (scene.page && screenshot) return screenshot(target, scene.options?.pixelRatio ?? 1);
  const picture = await renderer.readPixels();
  return scene.page ? flatten(await createImageBitmap(toImageData(picture)), scene.page) : picture;
}

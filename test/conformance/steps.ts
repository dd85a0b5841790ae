/** Takes one renderer through start-up, losses and switches, and captures the scene's picture after each. */
import { createRenderer, type Renderer } from 'diptych';
import type { BackendFactory } from 'diptych/backend';
import { describeLeaks, spyOnGraphics } from './api-spy';
import type { Lane } from './lanes';
import { messageOf } from './message';
import { flatten, joinPictures, toImageData } from './picture';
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
const PAINT_DEADLINE_MS = 10_000;
export const PICTURES_IN_A_ROW = 10;
const CAUSES = { start: 'start-up', switch: 'a switch', lose: 'a loss' };

/** The sequences of steps that cover some lanes, one for each renderer. `first` picks the lane for `'once'`. */
export function planSteps(lanes: readonly Lane[], resilience: Resilience, first: number): Step[][] {
  const step = (action: Step['action'], index: number): Step => ({ action, lane: lanes[index % lanes.length] });
  if (resilience === 'off') return lanes.map((_, i) => [step('start', i)]);
  if (resilience === 'all') return lanes.map((_, i) => [step('start', i), step('lose', i), step('switch', i + 1)]);
  const switches = Array.from({ length: Math.max(lanes.length - 1, 1) }, (_, i) => step('switch', first + i + 1));
  return [[step('start', first), step('lose', first), ...switches]];
}

/** Takes a scene's renderers through the steps and disposes of them. It never rejects: faults go to the observer. */
export async function runSteps(
  scene: ConformanceScene,
  steps: readonly Step[],
  options: JourneyOptions,
  observer: StepObserver,
): Promise<void> {
  const spy = spyOnGraphics();
  const liveBefore = spy.live();
  const { stage = document.body } = options;
  const targets = Array.from({ length: scene.renderers ?? 1 }, () => createTarget(scene, stage));
  const renderers: Renderer[] = [];
  let { lane } = steps[0];
  let moment = 'at start-up';
  let expectsLoss = false;
  const fail = (fault: unknown): void => observer.failure(lane, moment, messageOf(fault));

  async function inspect(): Promise<Picture> {
    for (const { backend } of renderers) if (backend !== lane.name) throw new Error(`"${backend}" drew in its place`);
    const pictures = await Promise.all(renderers.map((each, index) => capture(scene, each, targets[index], options)));
    for (const error of await renderers[0].finish()) fail(`the API reported: ${error}`);
    const picture = joinPictures(pictures, PICTURES_IN_A_ROW);
    observer.picture(lane, moment, picture);
    return picture;
  }

  try {
    const tier = options.colorTier && { colorTier: options.colorTier };
    for (const target of targets) {
      const renderer = await createRenderer({ pixelRatio: 1, ...scene.options, ...tier, target, backends: [lane] });
      renderer.on('error', fail);
      renderer.on('lost', ({ message }) => expectsLoss || fail(message));
      renderers.push(renderer);
    }
    const draw: DrawFrame = await scene.build(renderers[0], renderers);
    for (const step of steps) {
      lane = step.lane;
      if (step.action !== 'start') {
        moment = `redrawn after ${CAUSES[step.action]}`;
        expectsLoss = step.action === 'lose';
        await (expectsLoss ? recover(renderers) : switchTo(renderers, lane));
        expectsLoss = false;
        await inspect();
      }
      moment = `drawn after ${CAUSES[step.action]}`;
      draw();
      const picture = await inspect();
      try {
        await scene.check?.(picture, renderers[0]);
      } catch (error) {
        fail(error);
      }
    }
  } catch (error) {
    fail(error);
  }

  moment = 'after dispose';
  for (const renderer of renderers) renderer.dispose();
  for (const target of targets) target.remove();
  const leaks = await describeLeaks(liveBefore);
  if (leaks) fail(`leaked ${leaks}`);
}

function createTarget(scene: ConformanceScene, container: HTMLElement): HTMLElement {
  const { size: [width, height] = [64, 64], page = 'none' } = scene;
  const target = container.appendChild(document.createElement('div'));
  Object.assign(target.style, { width: `${width}px`, height: `${height}px`, background: page });
  return target;
}

function switchTo(renderers: readonly Renderer[], lane: Lane): Promise<unknown> {
  // The factory is a new object, so that a switch to the lane that is already running still replaces the backend.
  const factory: BackendFactory = { name: lane.name, create: (options) => lane.create(options) };
  return Promise.all(renderers.map((renderer) => renderer.switchBackend(factory)));
}

/** Firefox stops a page's animation frames for good if a device is destroyed while a canvas waits for its picture. */
async function untilPainted(renderer: Renderer): Promise<void> {
  await new Promise((resolve) => {
    requestAnimationFrame(() => requestAnimationFrame(resolve));
    setTimeout(resolve, document.hidden ? 0 : PAINT_DEADLINE_MS);
  });
  await renderer.readPixels();
}

async function recover(renderers: readonly Renderer[]): Promise<void> {
  await untilPainted(renderers[0]);
  return new Promise((resolve, reject) => {
    spyOnGraphics().lose();
    const deadline = setTimeout(() => reject(new Error('the renderer never recovered')), RECOVERY_DEADLINE_MS);
    void Promise.all(renderers.map(restored)).then(() => resolve(clearTimeout(deadline)));
  });
}

export function restored(renderer: Renderer): Promise<void> {
  return new Promise((resolve) => {
    const stop = renderer.on('restored', () => resolve(stop()));
  });
}

async function capture(
  scene: ConformanceScene,
  renderer: Renderer,
  target: HTMLElement,
  { screenshot }: JourneyOptions,
): Promise<Picture> {
  // This also waits for the frame's repairs and saves its render targets, so a screenshot comes after it too.
  const picture = await renderer.readPixels();
  if (scene.page && screenshot) return screenshot(target, scene.options?.pixelRatio ?? 1);
  return scene.page ? flatten(await createImageBitmap(toImageData(picture)), scene.page) : picture;
}

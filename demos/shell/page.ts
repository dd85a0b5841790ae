import type { DiptychError, Renderer } from 'diptych';
import { BACKEND_LABELS, keepBackend, preferredBackends, rememberBackend, type BackendName } from './backends';
import { DEMOS } from './catalogue';
import { element } from './element';
import { addMasthead } from './masthead';
import { Panel } from './panel';
import { StatusBar } from './status-bar';

/** The clock stands still during a pause. If a frame returns a promise, the next one waits for it. */
type Frame = (seconds: number, delta: number) => void | Promise<void>;

const VIEW_LABEL = 'The scene. Arrow keys turn it, and plus and minus zoom.';
/** Enough to keep a fast GPU busy, and few enough that a slow one doesn't lag behind the pointer. */
const FRAMES_IN_FLIGHT = 2;

/** All that the demos share: the layout, the backend switch, the stats and the frame loop. */
export class Page {
  /** The renderer's container. It is busy until the first frame is on screen. */
  readonly view = element('div', { className: 'view', role: 'application', ariaLabel: VIEW_LABEL, ariaBusy: 'true' });
  readonly panel = new Panel();
  readonly status = new StatusBar();
  readonly #notice = element('div', { className: 'notice', role: 'alert' });
  #paused = matchMedia('(prefers-reduced-motion: reduce)').matches;
  #stale = true;
  /** Whether the renderer has stopped trying to recover. */
  #hasGivenUp = false;
  /** How many callers of `atRest` are holding the frames back. */
  #holds = 0;

  /** What to give `createRenderer`. Past a ratio of 2, more pixels cost a phone's battery and show nothing. */
  readonly options = {
    target: this.view,
    backends: preferredBackends(),
    pixelRatio: devicePixelRatio > 2 ? 2 : undefined,
  };

  /** `intro` goes above all else. */
  constructor(name: string, ...intro: HTMLElement[]) {
    const demo = DEMOS.find((each) => each.name === name)!;
    const heading = [element('h1', {}, demo.title), element('p', {}, demo.blurb)];
    const source = element('a', { className: 'source', href: `source.html?demo=${name}` }, 'Read the source');
    const stage = element('div', { className: 'stage' }, this.view, this.#notice);
    const aside = element('aside', {}, ...heading, this.panel.root, source);
    document.body.append(element('main', { className: `demo ${name}` }, ...intro, stage, this.status.root, aside));
    addMasthead(demo.label);
    keepBackend();
    // A message is about the controls as they were. If the fault lasts, it is told again.
    aside.addEventListener('input', () => this.#hasGivenUp || this.notify(), { capture: true });
    for (const type of ['input', 'change', 'click']) aside.addEventListener(type, this.redraw);
    addEventListener('error', ({ message, error }) => this.notify(error?.message ?? message));
    addEventListener('unhandledrejection', ({ reason }) => this.notify(reason?.message ?? String(reason)));
  }

  /** Asks for a frame, which matters only during a pause. */
  readonly redraw = (): void => {
    this.#stale = true;
  };

  /** Shows a message over the view until it is dismissed. With none, it clears the last. */
  notify(message?: string): void {
    const dismiss = element('button', { onclick: () => this.notify() }, 'Dismiss');
    this.#notice.replaceChildren(...(message ? [element('p', {}, message), dismiss] : []));
  }

  /** Moves the renderer to a backend, and shows that it is under way. */
  async switchBackend(renderer: Renderer, backend: BackendName): Promise<void> {
    if (!this.#hasGivenUp) this.notify();
    try {
      await this.status.during(backend, renderer.switchBackend(backend));
    } catch (error) {
      const state = this.#hasGivenUp ? '' : `, so ${BACKEND_LABELS[renderer.backend]} goes on drawing`;
      this.notify(`${BACKEND_LABELS[backend]} can't run here${state}. ${(error as Error).message}`);
    }
    this.#showBackend(renderer);
  }

  /** `renderer.start(frame)`, with a pause button and stats, and never further ahead of the GPU than it must be. */
  run(renderer: Renderer, frame: Frame): void {
    this.#connect(renderer);
    let clock = 0;
    let delta = 0;
    let inFlight = 0;
    let limit = 1;
    renderer.start((_, elapsed) => {
      if (!this.#paused) delta += elapsed;
      if (this.#holds || inFlight >= limit || (this.#paused && !this.#stale)) return;
      this.#stale = false;
      const [start, step] = [performance.now(), delta];
      delta = 0;
      const work = frame((clock += step), step);
      this.status.record(renderer, performance.now() - start, !this.#paused);
      inFlight++;
      void Promise.all([renderer.finish(), work]).then(([errors]) => {
        if (!work && !this.#paused) limit = FRAMES_IN_FLIGHT;
        this.view.setAttribute('aria-busy', 'false');
        if (errors.length) throw new Error(errors.join('\n'));
      }).catch((error: DiptychError) => {
        // The renderer's `error` event has told of that one, once.
        if (error.code !== 'recovery-failed') throw error;
      }).finally(() => inFlight--);
    });
  }

  /**
   * Acts with no frame under way, and draws none until the GPU has answered. Firefox stops a page's animation frames
   * for good if a canvas waits for a picture from a destroyed WebGPU device.
   */
  async atRest(renderer: Renderer, act: () => void): Promise<void> {
    this.#holds++;
    try {
      for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
      await renderer.finish();
      act();
      await renderer.finish();
    } finally {
      this.#holds--;
    }
  }

  #showBackend({ backend }: Renderer): void {
    this.status.choose(this.#hasGivenUp ? '' : backend);
  }

  #connect(renderer: Renderer): void {
    const { status } = this;
    const pause = status.root.appendChild(element('button', { className: 'pause' }));
    const setPaused = (paused: boolean): void => {
      this.#paused = paused;
      pause.textContent = paused ? 'Play' : 'Pause';
      this.redraw();
    };
    pause.onclick = () => setPaused(!this.#paused);
    setPaused(this.#paused);

    this.#showBackend(renderer);
    status.onSwitch = (backend) => this.switchBackend(renderer, backend);
    renderer.on('error', (error) => {
      const givesUp = (error as DiptychError).code === 'recovery-failed';
      this.#hasGivenUp ||= givesUp;
      this.notify(givesUp ? `${error.message}\nChoose a backend to try again.` : error.message);
      this.#showBackend(renderer);
    });
    renderer.on('restored', () => {
      if (this.#hasGivenUp) this.notify();
      this.#hasGivenUp = false;
      this.#showBackend(renderer);
    });
    renderer.on('backendchange', ({ to, reason }) => {
      status.choose(to);
      if (reason === 'switch') rememberBackend(to);
    });
    for (const event of ['backendchange', 'restored', 'resize'] as const) renderer.on(event, this.redraw);
  }
}

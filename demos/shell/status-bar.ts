import type { Renderer } from 'diptych';
import { BACKEND_LABELS, type BackendName } from './backends';
import { element } from './element';
import { facts, radioGroup } from './panel';

const SAMPLE_MS = 500;

/** The backend switch, and what the frames cost. */
export class StatusBar {
  onSwitch: (backend: BackendName) => void = () => {};
  readonly #switch = radioGroup('Backend', BACKEND_LABELS, '', (backend) => this.onSwitch(backend as BackendName));
  readonly #stats = element('div', { className: 'stats' });
  readonly #switching = element('p', { className: 'switching', role: 'status' });
  readonly root = element('div', { className: 'status' }, this.#switch, this.#switching, this.#stats);
  #sample = { start: performance.now(), frames: 0, cpuMs: 0 };

  choose(backend: string): void {
    for (const radio of this.#switch.querySelectorAll('input')) radio.checked = radio.value === backend;
  }

  /** Says that a switch is under way, until it settles. */
  async during(backend: BackendName, switching: Promise<void>): Promise<void> {
    const text = `Switching to ${BACKEND_LABELS[backend]}…`;
    this.#switching.textContent = text;
    await switching.finally(() => this.#switching.textContent === text && this.#switching.replaceChildren());
  }

  /** Counts a frame. One that is not part of an animation has no rate, and shows at once. */
  record({ backend, stats }: Renderer, cpuMs: number, animating: boolean): void {
    const now = performance.now();
    const sample = this.#sample;
    sample.frames++;
    sample.cpuMs += cpuMs;
    if (animating && now - sample.start < SAMPLE_MS) return;
    const fps = (1000 * sample.frames) / (now - sample.start);
    this.#stats.replaceChildren(facts({
      'Backend': BACKEND_LABELS[backend],
      'FPS': animating ? fps.toFixed(fps < 10 ? 1 : 0) : '–',
      'CPU ms': (sample.cpuMs / sample.frames).toFixed(1),
      'Draws': stats.drawCalls,
      'Triangles': stats.triangles,
    }));
    this.#sample = { start: now, frames: 0, cpuMs: 0 };
  }
}

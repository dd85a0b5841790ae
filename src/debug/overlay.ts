import type { Pass } from '../backend/pass';
import { defineReadonly } from '../base/readonly';
import { Stateful } from '../base/stateful';
import { REQUEST } from '../frame/frame-request';
import { invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import type { Renderer } from '../renderer/renderer';
import { explainDraws } from './draws';
import { explain } from './explain';
import { checkRenderer, figure, type Finding } from './finding';
import { explainMemory, spellBytes } from './memory';

export interface DebugOverlayOptions {
  /** Holds the overlay in its flow. By default, the overlay floats at the top left of the window. */
  parent?: Element;
}

const OWNER = 'DebugOverlay';
const OPTIONS: OptionKinds<DebugOverlayOptions> = { parent: 'object' };
const REFRESH_MS = 500;
/** In a large scene, a refresh waits this many times as long as the last one took. */
const REST_RATIO = 20;
const MOST_LINES = 12;
const TITLES = ['Problems', 'Passes', 'Draws', 'Memory'] as const;
const STYLE =
  'box-sizing:border-box;width:min(26rem,100vw - 16px);max-height:70vh;overflow:auto;overflow-wrap:anywhere;' +
  'padding:8px 10px;border-radius:6px;background:#14161be6;color:#e6e9ef;font:12px/1.45 system-ui,sans-serif;';
const FLOATING = 'position:fixed;top:8px;left:8px;z-index:2147483647';

/** Shows what `explain`, `explainDraws` and `explainMemory` say of a renderer's last frame, and that frame's passes. */
export class DebugOverlay extends Stateful {
  declare readonly element: HTMLElement;
  readonly #renderer: Renderer;
  readonly #headline: HTMLElement;
  readonly #sections: HTMLDetailsElement[];
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(renderer: Renderer, options: DebugOverlayOptions = {}) {
    super();
    const { parent } = checkOptions(OWNER, options, OPTIONS);
    this.#renderer = checkRenderer(OWNER, renderer);
    if (parent && !('append' in parent)) throw invalid(OWNER, 'parent', parent, 'an element');
    defineReadonly(this, 'element', document.createElement('aside'));
    this.element.style.cssText = STYLE + (parent ? '' : FLOATING);
    this.element.setAttribute('aria-label', 'Diptych debug');
    this.#headline = document.createElement('strong');
    this.#sections = TITLES.map((_, i) => Object.assign(document.createElement('details'), { open: !i }));
    for (const each of this.#sections) each.append(document.createElement('summary'), document.createElement('ul'));
    this.element.append(this.#headline, ...this.#sections);
    (parent ?? document.body).append(this.element);
    this.#refresh();
  }

  /** Takes it off the page, as disposing its renderer also does. */
  dispose(): void {
    clearTimeout(this.#timer);
    this.element.remove();
  }

  readonly #refresh = (): void => {
    const renderer = this.#renderer;
    const { screen, passes, disposed } = renderer[REQUEST];
    if (disposed) return this.dispose();
    const start = performance.now();
    const { drawCalls, triangles, gpuBytes } = renderer.stats;
    const views = screen.views.slice(0, screen.count);
    const messagesOf = (findings: readonly Finding[]): string[] => [...new Set(findings.map(({ message }) => message))];
    const problems = messagesOf(views.flatMap(({ scene, camera }) => explain(renderer, scene, camera)));
    if (!screen.call) problems.push('Nothing has been drawn yet. Call renderer.render.');
    const draws = [...new Set(views.map(({ scene }) => scene))].flatMap((scene) => explainDraws(scene));

    this.#headline.textContent = `${renderer.backend}, ${figure(triangles)} triangles`;
    this.#show(0, problems.length || 'none', problems);
    this.#show(1, passes.length, describePasses(passes));
    this.#show(2, drawCalls, messagesOf(draws));
    this.#show(3, spellBytes(gpuBytes), messagesOf(explainMemory(renderer)));
    this.#timer = setTimeout(this.#refresh, Math.max(REFRESH_MS, REST_RATIO * (performance.now() - start)));
  };

  #show(index: number, total: number | string, lines: readonly string[]): void {
    const [summary, list] = this.#sections[index].children as unknown as HTMLElement[];
    const shown = lines.slice(0, MOST_LINES);
    if (lines.length > MOST_LINES) shown.push(`And ${lines.length - MOST_LINES} more.`);
    summary.textContent = `${TITLES[index]}: ${total}`;
    list.style.cssText = 'margin:2px 0 6px;padding-left:20px';
    // Text that is left alone can be selected and copied.
    if (list.textContent === shown.join('')) return;
    list.replaceChildren(...shown.map((textContent) => Object.assign(document.createElement('li'), { textContent })));
  }
}

/** A line for each run of passes with one name. */
function describePasses(passes: readonly Pass[]): string[] {
  const runs: { label: string; times: number; draws: number }[] = [];
  for (const { label, drawCount } of passes) {
    if (runs[runs.length - 1]?.label !== label) runs.push({ label, times: 0, draws: 0 });
    runs[runs.length - 1].times++;
    runs[runs.length - 1].draws += drawCount;
  }
  return runs.map(({ label, times, draws }) =>
    `${label}${times > 1 ? ` × ${times}` : ''}: ${draws} ${draws === 1 ? 'draw' : 'draws'}`);
}

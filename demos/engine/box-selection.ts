import { pick, pickRectangle, pointerPosition, Ui } from 'diptych';
import type { OrbitControls, Renderer, Scene, SceneNode, Vec2 } from 'diptych';
import { onDrag } from '../shell/drag';
import type { Page } from '../shell/page';

type Select = (parts: SceneNode[]) => void;

const STYLES = {
  inside: { color: '#ffd16620', border: { width: 1, color: '#ffd166' } },
  touches: { color: '#5cc8b820', border: { width: 1, color: '#5cc8b8' } },
};

/** The floor and the exhaust have no name, and are not parts. */
const filter = ({ name }: SceneNode): boolean => name !== '';

/** As in CAD: a box drawn rightwards selects what lies inside it, and one drawn leftwards selects what it touches. */
export class BoxSelection {
  enabled = true;
  readonly #ui: Ui;
  #box: { from: Vec2; to: Vec2; mode: keyof typeof STYLES } | undefined;

  constructor(page: Page, renderer: Renderer, scene: Scene, controls: OrbitControls, select: Select) {
    this.#ui = new Ui(renderer);
    const { camera } = controls;
    const stretch = (from: Vec2, to: Vec2): void => {
      this.#box = { from, to, mode: to[0] < from[0] ? 'touches' : 'inside' };
      page.redraw();
    };
    const finish = (): void => {
      const { from, to, mode } = this.#box!;
      this.#box = undefined;
      page.redraw();
      if (!controls.dragged) return;
      const found = pickRectangle(scene, camera, from, to, { mode, filter });
      // Each blade or bolt is an instance, and stands for its whole ring.
      select([...new Set(found.map(({ node }) => node))]);
    };

    onDrag(page.view, controls, (press) => {
      if (!this.enabled) return undefined;
      const from = pointerPosition(camera, press);
      return { move: (event) => stretch(from, pointerPosition(camera, event)), end: finish };
    });
    page.view.addEventListener('click', (event) => {
      if (controls.dragged) return;
      const hit = pick(scene, camera, event, { filter });
      select(hit ? [hit.node] : []);
      page.redraw();
    });
  }

  /** The UI lasts for one frame, so this runs before each. */
  draw(): void {
    if (!this.#box) return;
    const { from, to, mode } = this.#box;
    const [min, max] = [Math.min, Math.max].map((end) => [end(from[0], to[0]), end(from[1], to[1])] as Vec2);
    this.#ui.rect({ min, max, ...STYLES[mode] });
  }
}

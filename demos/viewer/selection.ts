import { Gizmos, MeshInstancer, pick } from 'diptych';
import type { Hit, OrbitControls, Renderer, Scene, Vec2 } from 'diptych';
import { element } from '../shell/element';
import type { Page } from '../shell/page';
import { facts } from '../shell/panel';

const HINT = 'Orbit by dragging or with the arrow keys. Click a part to select it; Enter selects the middle one.';
const OUTLINE = { color: '#ffd166', width: 2 };

/** The part that was clicked: a box around it, its name over the view, and its particulars in the panel. */
export class Selection {
  readonly details = element('section', { ariaLabel: 'Selection', ariaLive: 'polite' });
  readonly caption = element('p', { className: 'caption', ariaHidden: 'true' });
  readonly #gizmos: Gizmos;
  #hit: Hit | undefined;

  constructor(page: Page, renderer: Renderer, scene: Scene, controls: OrbitControls) {
    this.#gizmos = new Gizmos(renderer);
    const selectAt = (at?: MouseEvent | Vec2): void => {
      // The floor and the blurs on it are scenery, and are told apart by casting no shadow.
      this.select(at && pick(scene, controls.camera, at, { filter: (node) => node.castShadow }));
      page.redraw();
    };
    page.view.addEventListener('click', (event) => controls.dragged || selectAt(event));
    page.view.addEventListener('keydown', ({ key }) => {
      if (key === 'Enter') selectAt([renderer.size.width / 2, renderer.size.height / 2]);
      if (key === 'Escape') selectAt();
    });
    this.select(undefined);
  }

  select(hit: Hit | undefined): void {
    this.#hit = hit;
    this.describe();
  }

  /** Call it again when the part's material may have changed. */
  describe(): void {
    const hit = this.#hit;
    this.caption.replaceChildren();
    if (!hit) return this.details.replaceChildren(element('p', { className: 'hint' }, HINT));
    const { name, mesh, material = mesh.material } = hit.node;
    const label = name || mesh.name || 'Unnamed';
    this.caption.append(hit.instance === undefined ? label : `${label}, instance ${hit.instance}`);
    this.details.replaceChildren(facts({
      Selected: label,
      ...(hit.instance === undefined ? {} : { Instance: hit.instance }),
      Material: material?.name || 'Unnamed',
      Vertices: mesh.positions.length / 3,
    }));
  }

  /** Gizmos last for one frame, so this runs before each. */
  outline(): void {
    if (!this.#hit) return;
    const { node, instance } = this.#hit;
    if (!(node instanceof MeshInstancer)) this.#gizmos.bounds(node, OUTLINE);
    else this.#gizmos.bounds(node.mesh, { ...OUTLINE, transform: node.worldMatrixOf(instance!) });
  }
}

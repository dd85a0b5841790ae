import { Ui, type Camera, type Primitive, type Renderer, type TextOptions } from 'diptych';
import { ACCENT, AXIS_COLORS, FONT } from './theme';

const [LEFT, TOP, WIDTH, ROW] = [12, 12, 184, 26];
const [INK, MUTED] = ['#efe9df', '#a0a8b2'];
const CARD = { color: '#14181ee8', radius: 10, border: { width: 1, color: '#ffffff1c' } };

/** What the editor draws on the screen: the list of objects, the selection's position, and a compass. */
export class Hud {
  readonly #renderer: Renderer;
  readonly #ui: Ui;
  readonly #objects: readonly Primitive[];
  /** Where the last card ends. */
  #bottom = 0;

  constructor(renderer: Renderer, objects: readonly Primitive[]) {
    this.#renderer = renderer;
    this.#ui = new Ui(renderer);
    this.#objects = objects;
  }

  /** A narrow view has no room for the list. */
  get #rows(): readonly Primitive[] {
    return this.#renderer.size.width < 560 ? [] : this.#objects;
  }

  /** Whether a card or the compass is at a position. */
  covers(x: number, y: number): boolean {
    const isOnCard = x > LEFT && x < LEFT + WIDTH && y > TOP && y < this.#bottom;
    return isOnCard || Math.hypot(x - this.#renderer.size.width + 50, y - 50) < 38;
  }

  rowAt(x: number, y: number): Primitive | undefined {
    return x > LEFT && x < LEFT + WIDTH ? this.#rows[Math.floor((y - TOP - 32) / ROW)] : undefined;
  }

  draw(selected: Primitive | undefined, camera: Camera): void {
    this.#bottom = 0;
    const top = this.#rows.length ? this.#drawList(selected) + 8 : TOP;
    if (selected) this.#drawPosition(selected, top);
    this.#drawCompass(camera, this.#renderer.size.width - 50, 50);
  }

  #drawList(selected: Primitive | undefined): number {
    const bottom = this.#card('Scene', TOP, ROW * this.#rows.length);
    this.#rows.forEach((object, i) => {
      const y = TOP + 32 + ROW * i;
      const row = { min: [LEFT + 6, y], max: [LEFT + WIDTH - 6, y + ROW], radius: 6 } as const;
      if (object === selected) this.#ui.rect({ ...row, color: `${ACCENT}28` });
      this.#ui.rect({ min: [LEFT + 14, y + 8], max: [LEFT + 24, y + 18], radius: 3, color: object.material!.color });
      this.#text(object.name, LEFT + 33, y + ROW / 2, { size: 13, color: object === selected ? ACCENT : INK });
    });
    return bottom;
  }

  #drawPosition({ name, transform }: Primitive, top: number): void {
    this.#card(`${name} position`, top, ROW);
    AXIS_COLORS.forEach((color, axis) => {
      const [x, y] = [LEFT + 8 + 57 * axis, top + 31];
      this.#ui.rect({ min: [x, y], max: [x + 54, y + 24], radius: 5, color: '#ffffff12' });
      this.#text('XYZ'[axis], x + 6, y + 12, { color, weight: 700 });
      this.#text(transform.position[axis].toFixed(2), x + 49, y + 12, { align: 'right' });
    });
  }

  #drawCompass(camera: Camera, x: number, y: number): void {
    this.#ui.rect({ ...CARD, min: [x - 38, y - 38], max: [x + 38, y + 38], radius: Infinity });
    // The columns of the view matrix are the world's axes as the camera sees them.
    const view = camera.viewMatrix();
    AXIS_COLORS.forEach((color, axis) => {
      const [dx, dy, z] = [24 * view[4 * axis], -24 * view[4 * axis + 1], 2 + view[4 * axis + 2]];
      const [midX, midY, half] = [x + dx / 2, y + dy / 2, Math.hypot(dx, dy) / 2];
      const rotation = Math.atan2(dy, dx);
      this.#ui.rect({ min: [midX - half, midY - 1], max: [midX + half, midY + 1], rotation, color });
      this.#ui.rect({ min: [x + dx - 8, y + dy - 8], max: [x + dx + 8, y + dy + 8], radius: Infinity, color, z });
      this.#text('XYZ'[axis], x + dx, y + dy, { align: 'center', size: 10, weight: 700, color: '#111418', z });
    });
  }

  /** Draws a card with a title and room for its contents, and returns where it ends. */
  #card(title: string, top: number, room: number): number {
    this.#ui.rect({ ...CARD, min: [LEFT, top], max: [LEFT + WIDTH, top + room + 38] });
    this.#text(title, LEFT + 14, top + 17, { color: MUTED, weight: 600 });
    return (this.#bottom = top + room + 38);
  }

  #text(text: string, x: number, y: number, style: Partial<TextOptions>): void {
    this.#ui.text(text, { position: [x, y], font: FONT, size: 11, color: INK, verticalAlign: 'middle', ...style });
  }
}

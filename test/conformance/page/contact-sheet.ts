import { figuresOf, type SceneReport } from '../report';

const SHEET_WIDTH = 1720;
const GAP = 8;
const LINE_HEIGHT = 18;
const NARROWEST_FIGURE = 128;
const WIDEST_FIGURE = 384;

interface Tile {
  readonly image: HTMLImageElement;
  readonly caption: string;
  readonly width: number;
  readonly height: number;
}

/** A scene's name over a row of its pictures. */
interface Card {
  readonly scene: SceneReport;
  readonly tiles: readonly Tile[];
  readonly width: number;
  readonly height: number;
}

async function createCard(scene: SceneReport): Promise<Card> {
  const figures = figuresOf(scene);
  const widest = Math.min(WIDEST_FIGURE, (SHEET_WIDTH - 3 * GAP) / figures.length - GAP);
  const tiles = await Promise.all(figures.map(async ({ png, caption }) => {
    const image = Object.assign(new Image(), { src: png });
    await image.decode();
    const width = Math.floor(Math.min(Math.max(image.width, NARROWEST_FIGURE), widest));
    return { image, caption, width, height: Math.round((image.height * width) / image.width) };
  }));
  const rowWidth = tiles.reduce((sum, tile) => sum + tile.width + GAP, GAP);
  const rowHeight = Math.max(0, ...tiles.map((tile) => tile.height));
  return { scene, tiles, width: Math.max(rowWidth, 2 * NARROWEST_FIGURE), height: rowHeight + 2 * (LINE_HEIGHT + GAP) };
}

/** Places cards from left to right, in as many rows as they need. */
function layOut(cards: readonly Card[]): { card: Card; x: number; y: number }[] {
  let x = GAP;
  let y = GAP;
  let nextRow = GAP;
  return cards.map((card) => {
    if (x + card.width + GAP > SHEET_WIDTH) {
      x = GAP;
      y = nextRow;
    }
    const place = { card, x, y };
    x += card.width + GAP;
    nextRow = Math.max(nextRow, y + card.height + GAP);
    return place;
  });
}

function drawCard(context: CanvasRenderingContext2D, { scene, tiles, width, height }: Card): void {
  context.fillStyle = '#22252c';
  context.fillRect(0, 0, width, height);
  context.fillStyle = scene.failures.length ? '#f2555a' : '#4cb782';
  context.fillRect(0, 0, width, 3);
  context.fillStyle = '#dde1e8';
  context.font = 'bold 13px sans-serif';
  context.fillText(scene.name, GAP, LINE_HEIGHT, width - 2 * GAP);
  context.font = '11px sans-serif';
  const top = LINE_HEIGHT + GAP;
  let left = GAP;
  for (const tile of tiles) {
    context.fillStyle = '#888888';
    context.fillRect(left, top, tile.width, tile.height);
    // An enlarged picture shows its pixels as squares.
    context.imageSmoothingEnabled = tile.width < tile.image.width;
    context.drawImage(tile.image, left, top, tile.width, tile.height);
    context.fillStyle = '#9aa3b2';
    context.fillText(tile.caption, left, top + tile.height + LINE_HEIGHT, tile.width);
    left += tile.width + GAP;
  }
}

/** Draws the scenes' labelled pictures on one sheet, and resolves with it as a PNG in a `data:` URL. */
export async function drawContactSheet(scenes: readonly SceneReport[]): Promise<string> {
  const places = layOut(await Promise.all(scenes.map(createCard)));
  const height = Math.max(...places.map(({ card, y }) => y + card.height + GAP));
  const canvas = Object.assign(document.createElement('canvas'), { width: SHEET_WIDTH, height });
  const context = canvas.getContext('2d')!;
  context.fillStyle = '#16181d';
  context.fillRect(0, 0, SHEET_WIDTH, height);
  for (const { card, x, y } of places) {
    context.setTransform(1, 0, 0, 1, x, y);
    drawCard(context, card);
  }
  return canvas.toDataURL();
}

import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { figuresOf, reportToHtml, reportToJson, reportToJunit, type Report, type SceneReport } from '../report';
import type { Suite } from './suite';

const SCENES_PER_SHEET = 24;
/** File systems allow 255 bytes in a name, and a picture's name has two parts. */
const LONGEST_SLUG_BYTES = 120;

/** Text from the page as part of a file's name. It keeps only letters and digits, so it can't name another folder. */
function slug(text: string): string {
  const characters = [...text.replace(/[^\p{L}\p{N}]+/gu, '-').replace(/-$/, '')].slice(0, LONGEST_SLUG_BYTES);
  while (Buffer.byteLength(characters.join('')) > LONGEST_SLUG_BYTES) characters.pop();
  return characters.join('') || 'unnamed';
}

function writePng(folder: string, name: string, url: string): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, `${name}.png`), Buffer.from(url.split(',')[1], 'base64'));
}

/** Writes `report.json`, `junit.xml` and `report.html`. */
export function writeReports(folder: string, report: Report): void {
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, 'report.json'), reportToJson(report));
  writeFileSync(join(folder, 'junit.xml'), reportToJunit(report));
  writeFileSync(join(folder, 'report.html'), reportToHtml(report));
}

/** Writes a scene's pictures and their differences as `<scene>.<label>.png`. */
export function writePictures(folder: string, scene: SceneReport): void {
  for (const { label, png } of figuresOf(scene)) writePng(folder, `${slug(scene.name)}.${slug(label)}`, png);
}

/** Writes labelled contact sheets, `sheet-1.png` and onwards. */
export async function writeContactSheets(folder: string, scenes: readonly SceneReport[], suite: Suite): Promise<void> {
  const pictured = scenes.filter(({ pictures }) => pictures.length);
  for (let sheet = 0; sheet * SCENES_PER_SHEET < pictured.length; sheet++) {
    const shown = pictured.slice(sheet * SCENES_PER_SHEET, (sheet + 1) * SCENES_PER_SHEET);
    writePng(folder, `sheet-${sheet + 1}`, await suite.drawContactSheet(shown));
  }
}

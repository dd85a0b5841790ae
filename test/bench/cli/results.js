import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { nameOf } from './cases.js';
import { comparePictures } from './pictures.js';

/** The latest figures and picture of each case, on disk. A run replaces only the cases that it measures. */
export class Results {
  #folder;
  #saved;
  #shown;

  /** @param {boolean} withSaved Whether earlier runs' figures show beside this one's. */
  constructor(folder, withSaved) {
    this.#folder = folder;
    mkdirSync(join(folder, 'pictures'), { recursive: true });
    this.#saved = existsSync(this.#file) ? JSON.parse(readFileSync(this.#file, 'utf8')) : {};
    this.#shown = withSaved ? { ...this.#saved } : {};
  }

  get all() {
    return Object.values(this.#shown);
  }

  get(subject) {
    return this.#shown[nameOf(subject)];
  }

  add(subject, { picture, ...figures }) {
    this.#saved[nameOf(subject)] = this.#shown[nameOf(subject)] = { ...subject, ...figures, drew: Boolean(picture) };
    writeFileSync(this.#file, JSON.stringify(this.#saved, undefined, 2));
    if (picture) writeFileSync(this.#pictureFile(subject), picture);
  }

  /** How a case's picture differs from Diptych's of the same scene, if both drew it. */
  difference(subject) {
    const pair = [{ ...subject, engine: 'diptych' }, subject];
    if (pair.some((one) => !this.get(one)?.drew)) return undefined;
    return comparePictures(...pair.map((one) => readFileSync(this.#pictureFile(one))), subject.scene);
  }

  get #file() {
    return join(this.#folder, 'results.json');
  }

  #pictureFile(subject) {
    return join(this.#folder, 'pictures', `${nameOf(subject)}.png`);
  }
}

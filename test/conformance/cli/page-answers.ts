/** A page runs users' code, and may be anyone's who can reach the server, so its answers are checked before use. */
import type { RawPicture } from '../page/protocol';
import type { Platform, SceneReport } from '../report';

const PNG_URL = /^data:image\/png;base64,[A-Za-z0-9+/=]*$/;

function refuse(expected: string): never {
  throw new Error(`The page's answer is malformed: it lacks ${expected}.`);
}

function text(value: unknown): string {
  return typeof value === 'string' ? value : refuse('a string');
}

function number(value: unknown): number {
  return typeof value === 'number' ? value : refuse('a number');
}

function fields(value: unknown): Record<string, unknown> {
  return typeof value === 'object' && value ? (value as Record<string, unknown>) : refuse('an object');
}

function list(value: unknown): unknown[] {
  return Array.isArray(value) ? value : refuse('a list');
}

const records = (value: unknown): Record<string, unknown>[] => list(value).map(fields);

export function readPng(value: unknown): string {
  return PNG_URL.test(text(value)) ? text(value) : refuse('a PNG');
}

export function readSetUp(value: unknown): { names: string[]; platform: Platform } {
  const { names, platform } = fields(value);
  const { browser, userAgent, lanes, missingLanes } = fields(platform);
  return {
    names: list(names).map(text),
    platform: {
      browser: text(browser),
      userAgent: text(userAgent),
      lanes: records(lanes).map(({ name, gpu }) => ({ name: text(name), gpu: text(gpu) })),
      missingLanes: records(missingLanes).map(({ name, reason }) => ({ name: text(name), reason: text(reason) })),
    },
  };
}

export function readScene(value: unknown): Omit<SceneReport, 'name' | 'seconds'> {
  const { failures, pictures, comparisons } = fields(value);
  return {
    failures: list(failures).map(text),
    pictures: records(pictures).map(({ label, png }) => ({ label: text(label), png: readPng(png) })),
    comparisons: records(comparisons).map(({ labels, largest, strays, png }) => ({
      labels: [text(list(labels)[0]), text(list(labels)[1])],
      largest: number(largest),
      strays: number(strays),
      png: png === undefined ? undefined : readPng(png),
    })),
  };
}

export function readRawPicture(value: unknown): RawPicture | undefined {
  if (value === null) return undefined;
  const { label, width, height, base64 } = fields(value);
  return { label: text(label), width: number(width), height: number(height), base64: text(base64) };
}

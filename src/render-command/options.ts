/// <reference types="node" />
import { parseArgs } from 'node:util';
import { MAX_TEXTURE_SIDE } from '../textures/content';
import { parseColor } from '../math/color';

export const USAGE = `Usage: diptych-render MODEL [options]
       diptych-render FOLDER [options]

Frames and lights a .glb or .gltf file, or each one under a folder, and writes it as a PNG.

  --out PATH           The PNG, or the folder for them (default: the model's name, or "renders")
  --size PIXELS        Such as 512 or 1200x630 (default 1024)
  --background COLOUR  Such as "#f4f1ea" (default: transparent)
  --environment FILE   A Radiance .hdr panorama to light it with (default: a studio)
  --azimuth DEGREES    Where the camera is, from the front towards the model's left side (default 30)
  --elevation DEGREES  And how far above it, from -90 to 90 (default 20)
  --exposure NUMBER    (default 1)
  --variant NAME       One of the model's material variants
  --help

It needs the packages webgpu and sharp. Exits with 0 if every model is written, 1 if one fails, and 2 if it can't run.`;

const OPTIONS = {
  out: { type: 'string' },
  size: { type: 'string', default: '1024' },
  background: { type: 'string' },
  environment: { type: 'string' },
  azimuth: { type: 'string', default: '30' },
  elevation: { type: 'string', default: '20' },
  exposure: { type: 'string', default: '1' },
  variant: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
} as const;

export interface RenderOptions {
  readonly input: string;
  readonly out?: string;
  readonly width: number;
  readonly height: number;
  readonly background?: string;
  readonly environment?: string;
  /** These two are in radians. */
  readonly azimuth: number;
  readonly elevation: number;
  readonly exposure: number;
  readonly variant?: string;
}

function inRange(option: string, text: string, least: number, most: number): number {
  if (text.trim() && Number(text) >= least && Number(text) <= most) return Number(text);
  throw new Error(`--${option} is a number from ${least} to ${most}, not "${text}".`);
}

/** Gives nothing if the usage is asked for. */
export function parseOptions(args: readonly string[]): RenderOptions | undefined {
  // Node takes "--azimuth -30" for two options.
  const joined = args.join('\0').replace(/(--(?:azimuth|elevation))\0(?=-[\d.])/g, '$1=').split('\0').filter(Boolean);
  const { values, positionals } = parseArgs({ args: joined, options: OPTIONS, allowPositionals: true });
  if (values.help) return undefined;
  if (positionals.length !== 1) throw new Error('Give one model or one folder. See --help.');
  const [, width, height = width] = /^(\d+)(?:[x×](\d+))?$/.exec(values.size) ?? [];
  if (!width) throw new Error(`--size is such as 512 or 1200x630, not "${values.size}".`);
  if (values.background !== undefined) parseColor('The command', '--background', values.background);
  return {
    ...values,
    input: positionals[0],
    width: inRange('size', width, 1, MAX_TEXTURE_SIDE),
    height: inRange('size', height, 1, MAX_TEXTURE_SIDE),
    azimuth: (inRange('azimuth', values.azimuth, -360, 360) * Math.PI) / 180,
    elevation: (inRange('elevation', values.elevation, -90, 90) * Math.PI) / 180,
    exposure: inRange('exposure', values.exposure, 0, 1000),
  };
}

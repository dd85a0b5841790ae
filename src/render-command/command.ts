/// <reference types="node" />
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import type { DiptychError } from '../backend/error';
import { loadEnvironment, studioEnvironment, type Environment } from '../environment';
import { loadGltf } from '../gltf';
import { createRenderer, encodePng } from '../node';
import type { Renderer } from '../renderer/renderer';
import { Scene } from '../scene/scene';
import { frame } from './framing';
import { listJobs, type Job } from './jobs';
import { parseOptions, USAGE, type RenderOptions } from './options';

const [WRITTEN, FAILED, DID_NOT_RUN] = [0, 1, 2];

/** Names come from files, so none may control the terminal. */
const plain = (text: string): string => text.replace(/(?!\n)[\p{Cc}\p{Bidi_Control}]/gu, '');

/** Runs `diptych-render`, and resolves with its exit status. */
export async function runCommand(args: readonly string[]): Promise<number> {
  let renderer: Renderer | undefined;
  try {
    const options = parseOptions(args);
    if (!options) {
      console.log(USAGE);
      return WRITTEN;
    }
    const jobs = listJobs(options.input, options.out);
    const environment = options.environment ? await loadEnvironment(resolve(options.environment)) : studioEnvironment();
    renderer = await createRenderer({ width: 1, height: 1, toneMapping: 'neutral', exposure: options.exposure });
    return await renderAll(jobs, { renderer, environment, options });
  } catch (error) {
    console.error(plain(`diptych-render: ${(error as Error).message}`));
    return DID_NOT_RUN;
  } finally {
    renderer?.dispose();
  }
}

interface Studio {
  readonly renderer: Renderer;
  readonly environment: Environment;
  readonly options: RenderOptions;
}

/** A model that fails doesn't stop the rest. */
async function renderAll(jobs: readonly Job[], studio: Studio): Promise<number> {
  let failures = 0;
  for (const [index, job] of jobs.entries()) {
    const start = performance.now();
    const head = `[${index + 1}/${jobs.length}] ${job.model}`;
    try {
      const notes = await render(job, studio);
      const seconds = ((performance.now() - start) / 1000).toFixed(1);
      console.log(plain([`${head} → ${job.png} (${seconds} s)`, ...notes].join('\n    ')));
    } catch (error) {
      if ((error as DiptychError).code === 'missing-package') throw error;
      console.error(plain(`${head} failed. ${(error as Error).message}`));
      failures++;
    }
  }
  if (jobs.length > 1) console.log(`${jobs.length - failures} written, ${failures} failed`);
  return failures ? FAILED : WRITTEN;
}

/** Gives what was left out of the picture, as sentences. */
async function render(job: Job, { renderer, environment, options }: Studio): Promise<string[]> {
  const { width, height, background, variant } = options;
  const model = await loadGltf(resolve(job.model));
  try {
    const scene = new Scene({ environment, background });
    const root = scene.add(model.root);
    if (variant !== undefined) root.selectVariant(variant);
    const picture = await renderer.capture(scene, frame(root.worldBounds, options), { width, height, alpha: true });
    const png = await encodePng(picture);
    await mkdir(dirname(job.png), { recursive: true });
    await writeFile(job.png, png);
    return [...model.warnings, ...model.ignoredExtensions.map((name) => `The extension ${name} is ignored.`)];
  } finally {
    model.dispose();
  }
}

/** The lane `node`: `diptych/node` draws each scene in this process, and is compared with the browser's WebGPU. */
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Renderer } from 'diptych';
import { createRenderer, encodePng } from 'diptych/node';
import { describeLeaks, spyOnGraphics } from '../api-spy';
import { comparePictures, differencePicture, failedProbes } from '../compare';
import { messageOf } from '../message';
import { modelScene } from '../models';
import type { RawPicture } from '../page/protocol';
import { joinPictures } from '../picture';
import type { SceneReport } from '../report';
import { isDriverCheck, type ConformanceTest } from '../runner';
import type { ConformanceScene, Picture } from '../scene';
import { scenes as builtInScenes } from '../scenes/index';
import { PICTURES_IN_A_ROW, restored } from '../steps';
import { findSwiftShader } from './puppeteer';
import { listModels } from './served-files';

export type Outcome = Omit<SceneReport, 'name' | 'seconds'>;

interface NodeLaneOptions {
  readonly gpu?: 'software' | 'real';
  readonly executable?: string;
  readonly sceneFiles?: readonly string[];
  readonly models?: string;
}

export interface NodeLane {
  readonly gpu: string;
  /** The scenes that need no page, by name. */
  readonly scenes: ReadonlyMap<string, ConformanceScene>;
  run(scene: ConformanceScene, reference: RawPicture | undefined): Promise<Outcome>;
}

export async function openNodeLane(options: NodeLaneOptions): Promise<NodeLane> {
  const isSoftware = options.gpu !== 'real';
  // Pictures have the same edges only on the same rasteriser.
  if (isSoftware) process.env.VK_ICD_FILENAMES = await findSwiftShader(options.executable);
  // If a package or an adapter is missing, these two say what to install.
  (await createRenderer({ width: 1, height: 1 })).dispose();
  await encodePng({ width: 1, height: 1, data: new Uint8ClampedArray(4) });
  const { create, globals } = await import('webgpu');
  // The spy wraps these classes. No other is made global, so that the library can't come to need one.
  for (const kind of ['Adapter', 'Device', 'Buffer', 'Texture', 'QuerySet']) {
    Reflect.set(globalThis, `GPU${kind}`, Reflect.get(globals, `GPU${kind}`));
  }
  spyOnGraphics();
  const needsNoPage = (test: ConformanceTest): test is ConformanceScene => !isDriverCheck(test) && !test.needsPage;
  return {
    gpu: (await create([]).requestAdapter())?.info.description || 'an unnamed GPU',
    scenes: new Map((await loadTests(options)).filter(needsNoPage).map((scene) => [scene.name, scene])),
    run: (scene, reference) => run(scene, reference, !isSoftware),
  };
}

async function loadTests({ sceneFiles = [], models }: NodeLaneOptions): Promise<readonly ConformanceTest[]> {
  if (!sceneFiles.length && !models) return builtInScenes;
  const modules = await Promise.all(sceneFiles.map((file) => import(pathToFileURL(resolve(file)).href)));
  const ofModels = models ? listModels(models).map(({ name, file }) => modelScene(name, file)) : [];
  return [...modules.flatMap(({ scenes }) => scenes), ...ofModels];
}

async function run(scene: ConformanceScene, raw: RawPicture | undefined, edgeTolerant: boolean): Promise<Outcome> {
  const failures: string[] = [];
  const [first, afterLoss] = await draw(scene, (fault) => failures.push(`node: ${messageOf(fault)}`));
  const pictures = first ? [{ label: 'node', png: await toUrl(first) }] : [];
  const comparisons: SceneReport['comparisons'][number][] = [];
  const change = afterLoss && comparePictures(first, afterLoss).failure;
  if (change) failures.push(`node, after a loss: ${change}`);
  if (first && raw) {
    const reference = { ...raw, data: new Uint8ClampedArray(Buffer.from(raw.base64, 'base64')) };
    const { failure, ...figures } = comparePictures(reference, first, edgeTolerant);
    const isSameSize = reference.width === first.width && reference.height === first.height;
    const png = isSameSize ? await toUrl(differencePicture(reference, first)) : undefined;
    pictures.push({ label: raw.label, png: await toUrl(reference) });
    comparisons.push({ labels: [raw.label, 'node'], ...figures, png });
    if (failure) failures.push(`node against ${raw.label}: ${failure}`);
  }
  return { failures: [...new Set(failures)], pictures, comparisons };
}

/** Gives the scene's picture after start-up and after a loss, as far as it gets. */
async function draw(scene: ConformanceScene, fail: (fault: unknown) => void): Promise<Picture[]> {
  const { size: [width, height] = [64, 64], renderers: count = 1 } = scene;
  const liveBefore = spyOnGraphics().live();
  const renderers: Renderer[] = [];
  const pictures: Picture[] = [];
  try {
    while (renderers.length < count) renderers.push(await createRenderer({ ...scene.options, width, height }));
    for (const renderer of renderers) renderer.on('error', fail);
    const drawFrame = await scene.build(renderers[0], renderers);
    for (const afterLoss of [false, true]) {
      if (afterLoss) await Promise.all([...renderers.map(restored), spyOnGraphics().lose()]);
      drawFrame();
      const each = await Promise.all(renderers.map(async (one) => overPage(await one.readPixels(), scene.page)));
      const picture = joinPictures(each, PICTURES_IN_A_ROW);
      pictures.push(picture);
      [...(await renderers[0].finish()), ...failedProbes(picture, scene.probes)].forEach(fail);
      await scene.check?.(picture, renderers[0]);
    }
  } catch (error) {
    fail(error);
  }
  for (const renderer of renderers) renderer.dispose();
  const leaks = await describeLeaks(liveBefore);
  if (leaks) fail(`leaked ${leaks}`);
  return pictures;
}

async function overPage(picture: Picture, background: string | undefined): Promise<Picture> {
  if (!background) return picture;
  const { default: sharp } = await import('sharp');
  const flat = await sharp(await encodePng(picture)).flatten({ background }).png().toBuffer();
  return { ...picture, data: new Uint8ClampedArray(await sharp(flat).ensureAlpha().raw().toBuffer()) };
}

async function toUrl(picture: Picture): Promise<string> {
  return `data:image/png;base64,${Buffer.from(await encodePng(picture)).toString('base64')}`;
}

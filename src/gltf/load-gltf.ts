import type { LoadOptions } from '../assets/fetch-bytes';
import { throwIfAborted, unlessAborted } from '../backend/abort';
import { DiptychError } from '../backend/error';
import { isUrl } from '../base/kind';
import { checkNumber, checkSignal, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { readClip } from './clips';
import { LoadJob, userDataFrom } from './load-job';
import { MaterialLibrary, textureUses } from './materials';
import { readMeshes } from './meshes';
import { checkSceneChoice, GltfModel } from './model';
import { planNodes, planScene } from './plan';
import { readDocument } from './read-document';
import { SharedMaterials } from './shared-materials';
import { openSource, type GltfSource, type SourceOptions } from './source';
import { TextureLibrary } from './textures';
import { uniqueNames } from './unique-names';
import { variantNames } from './variants';

export interface LoadGltfOptions extends LoadOptions, SourceOptions {
  /** The scene that `root` shows, by index or by name. Default: the file's own choice. */
  scene?: number | string;
  /** The most memory that the file's bytes, unpacked geometry and decoded images may claim. Default 2 GiB. */
  maxBytes?: number;
}

const OPTIONS: OptionKinds<LoadGltfOptions> = {
  signal: 'object',
  onProgress: 'function',
  baseUrl: 'any',
  main: 'string',
  scene: 'any',
  maxBytes: 'number',
};

const DEFAULT_MAX_BYTES = 2 ** 31;

/**
 * Loads a `.gltf` or `.glb` file into ordinary meshes, materials, textures and nodes. A load that fails or is aborted
 * leaves nothing behind. For a drop, pass `event.dataTransfer` before awaiting anything else.
 */
export async function loadGltf(source: GltfSource, options: LoadGltfOptions = {}): Promise<GltfModel> {
  const { maxBytes = DEFAULT_MAX_BYTES, signal, baseUrl, scene } = checkOptions('loadGltf', options, OPTIONS);
  if (baseUrl !== undefined && !isUrl(baseUrl)) throw invalid('loadGltf', 'baseUrl', baseUrl, 'a string or a URL');
  checkSignal('loadGltf', signal);
  if (scene !== undefined) checkSceneChoice('loadGltf', scene);
  const job = new LoadJob(options, maxBytes === Infinity ? maxBytes : checkNumber('loadGltf', 'maxBytes', maxBytes, 0));
  try {
    throwIfAborted(signal);
    return await unlessAborted(readModel(source, options, job), job.signal);
  } catch (cause) {
    job.abandon();
    throwIfAborted(signal);
    if (cause instanceof DiptychError) throw cause;
    // glTF Transform and the decoders don't validate their input, so any error of theirs means a damaged file.
    throw job.invalid(`it is damaged (${(cause as Error)?.message ?? cause})`, { cause });
  } finally {
    job.detach();
  }
}

async function readModel(source: GltfSource, options: LoadGltfOptions, job: LoadJob): Promise<GltfModel> {
  const file = await readDocument(await openSource(source, options, job), job);
  const { document, json, ignoredExtensions } = file;
  const root = document.getRoot();

  await job.pause();
  const textures = new TextureLibrary();
  await textures.load(root.listMaterials().map((material) => ({ material, uses: textureUses(material) })), job);

  const materials = new MaterialLibrary(document.createMaterial('default'), textures, job);
  const made = await job.each(root.listMaterials(), (material) => materials.get(material).material);
  const materialKeys = uniqueNames(made.map(({ name }) => name));
  const parts = await readMeshes(file, materials, job);
  const plans = await planNodes(file, new Map(root.listMeshes().map((mesh, index) => [mesh, parts[index]])), job);
  const scope = { json, nodeKeys: [...plans.values()].map(({ key }) => key), materialKeys };
  const animations = await job.each(root.listAnimations(), (clip, index) => readClip(clip, index, scope, job));
  await job.pause();

  const { generator, copyright, extras } = json.asset;
  return new GltfModel({
    name: job.name,
    info: { generator, copyright, extras },
    userData: userDataFrom(json.extras),
    scenes: root.listScenes().map((scene) => planScene(scene, plans)),
    scene: options.scene ?? json.scene ?? 0,
    animations,
    sharedMaterials: new SharedMaterials(new Map(materialKeys.map((key, i) => [key, made[i]])), variantNames(json)),
    assets: job.assets,
    ignoredExtensions,
    warnings: [...job.warnings],
  });
}

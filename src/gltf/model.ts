import type { AnimationClip } from '../animation';
import type { Asset } from '../assets/asset';
import { DiptychError } from '../backend/error';
import { Stateful } from '../base/stateful';
import { Mesh } from '../geometry/mesh';
import { Material } from '../materials/material';
import type { Box } from '../math/box';
import { invalid, type Owner } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { Texture } from '../textures/texture';
import { ModelNode } from './model-node';
import type { ScenePlan } from './plan';
import type { SharedMaterials } from './shared-materials';

/** The metadata in a file's `asset` property. */
export interface GltfInfo {
  readonly generator?: string;
  readonly copyright?: string;
  readonly extras?: unknown;
}

/** @internal */
interface ModelContents {
  readonly name: string;
  readonly info: GltfInfo;
  readonly userData: Record<string, unknown>;
  readonly scenes: readonly ScenePlan[];
  readonly scene: number | string;
  readonly animations: readonly AnimationClip[];
  readonly sharedMaterials: SharedMaterials;
  readonly assets: readonly Asset[];
  readonly ignoredExtensions: readonly string[];
  readonly warnings: readonly string[];
}

export interface InstantiateOptions {
  /** The scene to copy, by index or by name. Default: the one that `root` shows. */
  scene?: number | string;
}

const INSTANTIATE_OPTIONS: OptionKinds<InstantiateOptions> = { scene: 'any' };

/** @internal */
export function checkSceneChoice(owner: Owner, scene: number | string): number | string {
  if (typeof scene === 'number' || typeof scene === 'string') return scene;
  throw invalid(owner, 'scene', scene, "a scene's index or its name");
}

/** A loaded file. It owns its meshes, materials and textures, which all of its copies share. Its lists are frozen. */
export class GltfModel extends Stateful {
  /** The URL or the path that it came from. */
  name: string;
  /** The first copy. `scene.add(model.root)` shows it. */
  readonly root: ModelNode;
  /** Around the model as it was loaded, before it was moved or animated. */
  readonly bounds: Box;
  readonly animations: readonly AnimationClip[];
  /** In the file's order. */
  readonly sceneNames: readonly string[];
  /** The names that a copy's `selectVariant` takes, in the file's order. */
  readonly variants: readonly string[];
  readonly meshes: readonly Mesh[];
  readonly materials: readonly Material[];
  readonly textures: readonly Texture[];
  /** Optional extensions that the file uses and that have no effect here. */
  readonly ignoredExtensions: readonly string[];
  /** Messages about anything else that was dropped or repaired. */
  readonly warnings: readonly string[];
  readonly info: GltfInfo;
  /** The file's top-level `extras`. */
  userData: Record<string, unknown>;
  readonly #scenes: readonly ScenePlan[];
  readonly #scene: number | string;
  readonly #sharedMaterials: SharedMaterials;
  #disposed = false;

  /** @internal */
  constructor(contents: ModelContents) {
    super();
    this.name = contents.name;
    this.animations = Object.freeze(contents.animations);
    this.sceneNames = Object.freeze(contents.scenes.map(({ name }) => name));
    this.variants = contents.sharedMaterials.variants;
    this.meshes = Object.freeze(contents.assets.filter((asset) => asset instanceof Mesh));
    this.materials = Object.freeze(contents.assets.filter((asset) => asset instanceof Material));
    this.textures = Object.freeze(contents.assets.filter((asset) => asset instanceof Texture));
    this.ignoredExtensions = Object.freeze(contents.ignoredExtensions);
    this.warnings = Object.freeze(contents.warnings);
    this.info = Object.freeze(contents.info);
    this.userData = contents.userData;
    this.#scenes = contents.scenes;
    this.#scene = contents.scene;
    this.#sharedMaterials = contents.sharedMaterials;
    this.root = this.instantiate();
    this.bounds = Object.freeze(this.root.worldBounds);
    Object.freeze(this.bounds.min);
    Object.freeze(this.bounds.max);
    // Assigning to one of these would change nothing that is drawn, so it throws.
    for (const field of Object.keys(this)) {
      if (field !== 'name' && field !== 'userData') Object.defineProperty(this, field, { writable: false });
    }
  }

  get disposed(): boolean {
    return this.#disposed;
  }

  /** Another copy, as the file has it, whatever has been done to `root`. */
  instantiate(options: InstantiateOptions = {}): ModelNode {
    const { scene = this.#scene } = checkOptions(`${this}: instantiate`, options, INSTANTIATE_OPTIONS);
    checkSceneChoice(this, scene);
    if (this.#disposed) throw new DiptychError('disposed', `${this} is disposed. Load it again.`, { subject: this });
    const plan = this.#scenes[typeof scene === 'string' ? this.sceneNames.indexOf(scene) : scene];
    if (plan) return new ModelNode(plan, this.animations, this.#sharedMaterials);
    throw invalid(
      this,
      'scene',
      scene,
      `an index below ${this.#scenes.length}, or one of ${JSON.stringify(this.sceneNames)}`,
    );
  }

  /** Disposes the assets, and takes `root` out of its scene. Remove any other copies first. Safe to call twice. */
  dispose(): void {
    this.#disposed = true;
    this.root.parent?.remove(this.root);
    for (const asset of [...this.meshes, ...this.materials, ...this.textures]) asset.dispose();
    this.#sharedMaterials.disposeClones();
  }

  override toString(): string {
    return `Model "${this.name}"`;
  }
}

import { Skybox, type AnimationClip, type Box, type Environment, type OrbitControls } from 'diptych';
import type { GltfModel } from 'diptych/gltf';
import { STILL_LIFE_CORE, StillLife } from '../props/still-life';
import { Studio } from '../props/studio';
import { element } from '../shell/element';
import { facts, radioGroup } from '../shell/panel';
import { boundsOfClip, encloses } from './clip-bounds';

const FADE_SECONDS = 0.3;

/** What is on show: the still life, until a model takes its place. It owns the model and the environment. */
export class Exhibit {
  readonly scene = new Studio();
  readonly details = element('section', { className: 'details', ariaLabel: 'Model' });
  readonly #stillLife = this.scene.add(new StillLife());
  readonly #sky = this.scene.add(new Skybox({ blur: 0.15, visible: false }));
  readonly #controls: OrbitControls;
  #model: GltfModel | undefined;
  /** The clip that the next frame starts. */
  #chosen: AnimationClip | undefined;
  /** Around the subject as it moves now, and the box that the view was last fitted to. */
  #bounds: Box = STILL_LIFE_CORE;
  #framed: Box = STILL_LIFE_CORE;

  constructor(controls: OrbitControls) {
    this.#controls = controls;
    this.resetView();
  }

  show(model: GltfModel): void {
    this.scene.remove(this.#model?.root ?? this.#stillLife);
    this.#model?.dispose();
    this.#model = model;
    this.#chosen = undefined;
    this.scene.add(model.root);
    const [clip] = model.animations;
    if (clip) model.root.player.play(clip);
    this.#bounds = clip ? boundsOfClip(model, clip) : model.bounds;
    this.resetView();
    this.details.replaceChildren(...this.#describe(model));
  }

  /** A photographed place brings its own sun and ground. */
  light(environment: Environment): void {
    this.scene.environment?.dispose();
    this.scene.environment = environment;
    this.scene.sun.visible = this.scene.floor.visible = false;
    this.#sky.visible = true;
  }

  resetView(): void {
    const [x, y, z] = this.#controls.target;
    this.#controls.camera.transform.setPosition(x + 0.22, y + 0.3, z + 1);
    this.#frame();
  }

  update(seconds: number, delta: number): void {
    const player = this.#model?.root.player;
    // No time passes during a pause, so a fade would never begin.
    if (this.#chosen) player?.play(this.#chosen, { fade: delta ? FADE_SECONDS : 0 });
    this.#chosen = undefined;
    if (player) player.update(delta);
    else this.#stillLife.pose(seconds);
    this.scene.focus(this.#controls.camera);
  }

  #frame(): void {
    this.#framed = this.#bounds;
    this.scene.surround(this.#bounds);
    this.#controls.frame(this.#bounds, { margin: 1 });
  }

  /** The camera moves only for a clip that would leave the picture. */
  #choose(model: GltfModel, clip: AnimationClip): void {
    this.#chosen = clip;
    this.#bounds = boundsOfClip(model, clip);
    if (!encloses(this.#framed, this.#bounds)) this.#frame();
  }

  #describe(model: GltfModel): HTMLElement[] {
    const { name, meshes, materials, textures, animations, variants, root, info, warnings, ignoredExtensions } = model;
    const clips = animations.map((clip, i) => clip.name || `Clip ${i + 1}`);
    const selectVariant = (index: number): void => root.selectVariant(index ? variants[index - 1] : undefined);
    const notes = [...warnings, ...ignoredExtensions.map((extension) => `${extension} is ignored.`), info.copyright];
    return [
      element('h2', {}, name),
      ...(variants.length ? [chooser('Variants', ['Default', ...variants], selectVariant)] : []),
      ...(clips.length ? [chooser('Clips', clips, (i) => this.#choose(model, animations[i]))] : []),
      facts({ Meshes: meshes.length, Materials: materials.length, Textures: textures.length }),
      ...notes.flatMap((note) => (note ? element('p', { className: 'hint' }, note) : [])),
    ];
  }
}

function chooser(legend: string, labels: string[], choose: (index: number) => void): HTMLElement {
  return radioGroup(legend, Object.fromEntries(labels.entries()), '0', (index) => choose(Number(index)));
}

import { Skybox, type Box, type Environment, type OrbitControls } from 'diptych';
import type { GltfModel } from 'diptych/gltf';
import { STILL_LIFE_CORE, StillLife } from '../props/still-life';
import { Studio } from '../props/studio';
import { element } from '../shell/element';
import { facts, radioGroup } from '../shell/panel';

/** What is on show: the still life, until a model takes its place. It owns the model and the environment. */
export class Exhibit {
  readonly scene = new Studio();
  readonly details = element('section', { className: 'details', ariaLabel: 'Model' });
  readonly #stillLife = this.scene.add(new StillLife());
  readonly #sky = this.scene.add(new Skybox({ blur: 0.15, visible: false }));
  readonly #controls: OrbitControls;
  #model: GltfModel | undefined;

  constructor(controls: OrbitControls) {
    this.#controls = controls;
    this.#frame(STILL_LIFE_CORE);
  }

  show(model: GltfModel): void {
    this.scene.remove(this.#model?.root ?? this.#stillLife);
    this.#model?.dispose();
    this.#model = model;
    this.scene.add(model.root);
    if (model.animations.length) model.root.player.play(model.animations[0]);
    this.#frame(model.bounds);
    this.details.replaceChildren(...describe(model));
  }

  /** A photographed place brings its own sun and ground. */
  light(environment: Environment): void {
    this.scene.environment?.dispose();
    this.scene.environment = environment;
    this.scene.sun.visible = this.scene.floor.visible = false;
    this.#sky.visible = true;
  }

  update(seconds: number, delta: number): void {
    if (this.#model) this.#model.root.player.update(delta);
    else this.#stillLife.pose(seconds);
    this.scene.focus(this.#controls.camera);
  }

  #frame(bounds: Box): void {
    // A model of only lights or cameras has no bounds.
    if (bounds.min[0] > bounds.max[0]) return;
    this.scene.surround(bounds);
    const [x, y, z] = this.#controls.target;
    this.#controls.camera.transform.setPosition(x + 0.22, y + 0.3, z + 1);
    this.#controls.frame(bounds, { margin: 1 });
  }
}

function describe(model: GltfModel): HTMLElement[] {
  const { name, meshes, materials, textures, animations, root, info, warnings, ignoredExtensions } = model;
  const clips = Object.fromEntries(animations.map((clip, i) => [i, clip.name || `Clip ${i + 1}`]));
  const play = (index: string): unknown => root.player.play(animations[Number(index)], { fade: 0.3 });
  const notes = [...warnings, ...ignoredExtensions.map((extension) => `${extension} is ignored.`), info.copyright];
  return [
    element('h2', {}, name),
    facts({ Meshes: meshes.length, Materials: materials.length, Textures: textures.length }),
    ...(animations.length ? [radioGroup('Clips', clips, '0', play)] : []),
    ...notes.flatMap((note) => (note ? element('p', { className: 'hint' }, note) : [])),
  ];
}

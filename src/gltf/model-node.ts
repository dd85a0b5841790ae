import { AnimationPlayer, MeshPose, type AnimationClip } from '../animation';
import { DiptychError } from '../backend/error';
import type { Mesh } from '../geometry/mesh';
import { MeshInstancer } from '../instancing';
import { invalid } from '../math/checks';
import { Camera } from '../scene/camera';
import { MATERIAL_LENDER } from '../scene/material-lender';
import type { MeshNode } from '../scene/mesh-node';
import { Primitive } from '../scene/primitive';
import { Group, type SceneNode } from '../scene/scene-node';
import { CopyMaterials } from './copy-materials';
import { userDataFrom } from './load-job';
import type { MeshPart } from './meshes';
import type { NodePlan, ScenePlan } from './plan';
import type { SharedMaterials } from './shared-materials';

/** One placed copy of a model. Its nodes, its pose and its variant are its own, and its assets are shared. */
export class ModelNode extends Group {
  /** Plays the model's clips on this copy alone. */
  readonly player: AnimationPlayer;
  /** The file's cameras, where they stand in this copy. */
  readonly cameras: readonly Camera[];
  /** @internal */
  readonly [MATERIAL_LENDER]: CopyMaterials;

  /** @internal */
  constructor(scene: ScenePlan, clips: readonly AnimationClip[], materials: SharedMaterials) {
    super({ name: scene.name });
    this.userData = userDataFrom(scene.extras);

    const parts = new Map([...withDescendants(scene.nodes)].map((plan) => [plan, partsOf(plan)]));
    const plans = withSkeletons(parts.keys());
    const nodes = new Map(plans.map((plan) => [plan, nodeOf(plan, parts.get(plan) ?? [])]));
    // The tree is built from the leaves up, so that `add` never searches a long line of ancestors for a cycle.
    for (const plan of [...plans].reverse()) {
      for (const child of plan.children) if (nodes.has(child)) nodes.get(plan)!.add(nodes.get(child)!);
    }
    for (const node of nodes.values()) if (!node.parent) this.add(node);
    for (const [plan, own] of parts) pose(plan, own, nodes);
    const drawn = new Map<MeshNode, MeshPart>();
    for (const [{ meshes }, own] of parts) meshes.forEach((part, i) => drawn.set(own[i] as MeshNode, part));

    this[MATERIAL_LENDER] = new CopyMaterials(materials, drawn);
    this.cameras = Object.freeze([...parts.values()].flat().filter((part) => part instanceof Camera));
    this.player = new AnimationPlayer(this, clips, new Map([...nodes].map(([{ key }, node]) => [key, node])));
    // Assigning to either would change nothing that is drawn, so it throws.
    Object.defineProperties(this, { cameras: { writable: false }, player: { writable: false } });
  }

  /** The variant that this copy shows. It is `undefined` for the file's default materials. */
  get variant(): string | undefined {
    const { shared, variant } = this[MATERIAL_LENDER];
    return shared.variants[variant];
  }

  /** Gives this copy alone the materials of one of `model.variants`. With no name, it returns to the default ones. */
  selectVariant(name?: string | null): void {
    if (name != null && typeof name !== 'string') throw invalid(this, 'the variant', name, "a variant's name");
    const { variants } = this[MATERIAL_LENDER].shared;
    const index = name == null ? -1 : variants.indexOf(name);
    if (name != null && index < 0) {
      const cure = variants.length ? `Choose from ${JSON.stringify(variants)}` : 'Its file has none';
      throw new DiptychError('unknown-variant', `${this} has no variant called "${name}". ${cure}.`, { subject: this });
    }
    this[MATERIAL_LENDER].variant = index;
  }
}

/** Lists parents before their children. A loop over a set also visits what is added during the loop. */
function withDescendants(roots: readonly NodePlan[]): Set<NodePlan> {
  const plans = new Set(roots);
  for (const plan of plans) for (const child of plan.children) plans.add(child);
  return plans;
}

/** Adds the joints that the nodes' skins use, since some exporters leave them out of the scene. */
function withSkeletons(shown: Iterable<NodePlan>): NodePlan[] {
  const plans = new Set(shown);
  for (const { skin } of [...plans]) {
    for (const joint of skin?.joints ?? []) {
      for (let plan: NodePlan | undefined = joint; plan && !plans.has(plan); plan = plan.parent) plans.add(plan);
    }
  }
  return [...plans];
}

/** Its meshes come first, in the plan's order. */
function partsOf(plan: NodePlan): SceneNode[] {
  return [...plan.meshes.map(({ mesh }) => meshNodeOf(mesh, plan)), ...plan.factories.map((make) => make())];
}

function meshNodeOf(mesh: Mesh, { instances }: NodePlan): SceneNode {
  if (!instances) return new Primitive(mesh, { name: mesh.name });
  const instancer = new MeshInstancer(mesh, { name: mesh.name });
  instancer.setInstances(instances);
  return instancer;
}

/** A glTF node with one part gets no group, so that `find` gives the primitive, the camera or the light itself. */
function nodeOf(plan: NodePlan, parts: SceneNode[]): SceneNode {
  const node = parts.length === 1 ? parts[0] : new Group();
  for (const part of parts) if (part !== node) node.add(part);
  node.name = plan.name || node.name;
  node.visible = plan.visible;
  node.userData = { ...node.userData, ...userDataFrom(plan.extras) };

  const { placement } = plan;
  if ('matrix' in placement) {
    node.transform.setMatrix(placement.matrix);
  } else {
    const { position: [x, y, z] = [0, 0, 0], rotation = [0, 0, 0, 1], scale = [1, 1, 1] } = placement;
    node.transform.setPosition(x, y, z).setScale(scale[0], scale[1], scale[2]);
    node.transform.setRotation(rotation[0], rotation[1], rotation[2], rotation[3]);
  }
  return node;
}

function pose(plan: NodePlan, parts: SceneNode[], nodes: ReadonlyMap<NodePlan, SceneNode>): void {
  const counts = plan.meshes.map(({ mesh }) => mesh.geometry.morphTargets?.length ?? 0);
  const targetCount = counts.reduce((most, count) => Math.max(most, count), 0);
  const weights = Float32Array.from({ length: targetCount }, (_, target) => plan.weights[target] ?? 0);
  const skin = plan.skin && { ...plan.skin, joints: plan.skin.joints.map((joint) => nodes.get(joint)!) };
  for (const part of parts) {
    if (!(part instanceof Primitive)) continue;
    const { joints, morphTargets } = part.mesh.geometry;
    if ((skin && joints) || morphTargets) part.pose = new MeshPose(part, { skin: joints && skin, weights });
  }
}

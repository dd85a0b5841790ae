/** A file's hierarchy as plain data. Each copy of a model is built from it, so the parsed file can be collected. */
import type { Mesh as GltfMesh, Node, Scene, Skin } from '@gltf-transform/core';
import type { InstancedMesh, Light as GltfLight, Visibility } from '@gltf-transform/extensions';
import type { PackedInstances } from '../instancing';
import type { Mat4 } from '../math/vectors';
import type { TransformOptions } from '../scene/transform';
import { readFloats } from './accessors';
import { INSTANCING, LIGHTS } from './extensions';
import { planCamera, planLight, type NodeFactory } from './cameras-and-lights';
import type { LoadJob } from './load-job';
import type { MeshPart } from './meshes';
import type { ParsedFile } from './read-document';
import { uniqueNames } from './unique-names';

export interface ScenePlan {
  readonly name: string;
  readonly extras: unknown;
  readonly nodes: readonly NodePlan[];
}

export interface NodePlan {
  readonly name: string;
  /** What tracks call the node: its name, unless that is empty or taken. */
  readonly key: string;
  readonly extras: unknown;
  readonly visible: boolean;
  readonly placement: TransformOptions | { readonly matrix: Mat4 };
  readonly meshes: readonly MeshPart[];
  readonly weights: readonly number[];
  readonly instances?: PackedInstances;
  readonly factories: readonly NodeFactory[];
  parent?: NodePlan;
  children: readonly NodePlan[];
  skin?: SkinPlan;
}

interface SkinPlan {
  readonly joints: readonly NodePlan[];
  readonly inverseBindMatrices?: Float32Array;
}

/** Generous guesses at what one placed node or instance holds. Many nodes can repeat one mesh of many parts. */
const NODE_BYTES = 1024;
const INSTANCE_BYTES = 96;

export async function planNodes(
  file: ParsedFile,
  meshes: ReadonlyMap<GltfMesh, MeshPart[]>,
  job: LoadJob,
): Promise<Map<Node, NodePlan>> {
  const plans = new Map<Node, NodePlan>();
  const root = file.document.getRoot();
  const keys = uniqueNames(root.listNodes().map((node) => node.getName()));
  for (const [index, node] of root.listNodes().entries()) {
    await job.pause();
    const parts = meshes.get(node.getMesh()!) ?? [];
    const instances = readInstances(node, `nodes[${index}]`, job);
    if (instances && (node.getSkin() || parts.some(({ mesh }) => mesh.geometry.morphTargets))) {
      job.warnings.add(`nodes[${index}]: its instances are neither skinned nor morphed.`);
    }
    const jointCount = file.json.skins?.[file.json.nodes![index].skin!]?.joints.length ?? 0;
    const partBytes = NODE_BYTES + INSTANCE_BYTES * ((instances?.count ?? 0) + jointCount);
    job.claim(NODE_BYTES + parts.length * partBytes, `nodes[${index}]`);

    const camera = node.getCamera();
    const light = node.getExtension<GltfLight>(LIGHTS);
    // The matrix comes from the JSON, since glTF Transform decomposes it, and a zero scale then gives NaN.
    const { matrix } = file.json.nodes![index];
    const rotation = node.getRotation().some(Boolean) ? node.getRotation() : undefined;
    plans.set(node, {
      name: node.getName(),
      key: keys[index],
      extras: node.getExtras(),
      visible: node.getExtension<Visibility>('KHR_node_visibility')?.getVisible() ?? true,
      placement: matrix ? { matrix } : { position: node.getTranslation(), rotation, scale: node.getScale() },
      meshes: parts,
      weights: node.getWeights().length ? node.getWeights() : (node.getMesh()?.getWeights() ?? []),
      instances,
      factories: [...(camera ? [planCamera(camera)] : []), ...(light ? [planLight(light)] : [])],
      children: [],
    });
  }

  // glTF Transform's list of joints drops any that repeat, which would renumber the rest.
  const inOrder = [...plans.values()];
  const jointsOf = (skin: number): NodePlan[] => file.json.skins![skin].joints.map((joint) => inOrder[joint]);
  const skins = new Map(root.listSkins().map((skin, i) => [skin, planSkin(skin, jointsOf(i), job)]));
  for (const [node, plan] of plans) {
    plan.children = node.listChildren().map((child) => plans.get(child)!);
    for (const child of plan.children) child.parent = plan;
    plan.skin = skins.get(node.getSkin()!);
  }
  return plans;
}

export function planScene(scene: Scene, plans: ReadonlyMap<Node, NodePlan>): ScenePlan {
  return {
    name: scene.getName(),
    extras: scene.getExtras(),
    nodes: scene.listChildren().map((node) => plans.get(node)!),
  };
}

function planSkin(skin: Skin, joints: NodePlan[], job: LoadJob): SkinPlan {
  const matrices = skin.getInverseBindMatrices();
  return {
    joints,
    inverseBindMatrices: matrices ? readFloats(matrices, `the skin "${skin.getName()}"`, job) : undefined,
  };
}

function readInstances(node: Node, label: string, job: LoadJob): PackedInstances | undefined {
  const source = node.getExtension<InstancedMesh>(INSTANCING);
  const counts = new Set(source?.listAttributes().map((accessor) => accessor.getCount()));
  if (!source || !counts.size) return undefined;
  if (counts.size > 1) throw job.invalid(`the instance attributes of ${label} differ in length`);
  const [positions, rotations, scales, colors] = ['TRANSLATION', 'ROTATION', 'SCALE', '_COLOR_0'].map((name) => {
    const accessor = source.getAttribute(name);
    return accessor ? readFloats(accessor, label, job) : undefined;
  });
  return { count: [...counts][0], positions, rotations, scales, colors };
}

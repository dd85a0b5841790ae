/** Finds what a track changes below one root. */
import { effectiveMaterial } from '../materials/effective-material';
import type { Material } from '../materials/material';
import { MATERIAL_LENDER, type MaterialLender, type MaterialLoan } from '../scene/material-lender';
import { MeshNode } from '../scene/mesh-node';
import type { SceneNode } from '../scene/scene-node';
import type { Property } from './property';
import type { ParsedProperty } from './track-property';

/** One property of one node, material or list of morph weights. */
export interface Binding {
  readonly subject: object;
  readonly key: string;
  readonly property: Property;
  /** Given where the subject is a tree's own copy of a shared material. */
  readonly loan?: MaterialLoan;
}

/** `node` is the one that has the name `target`, if any has. */
export function bind(
  parsed: ParsedProperty,
  target: string,
  node: SceneNode | undefined,
  root: SceneNode,
): Binding | undefined {
  const found = parsed.of === 'material' ? findMaterial(target, node, root) : undefined;
  const subject = parsed.of === 'material' ? found?.subject : node && parsed.property.subjectOf(node);
  const property = parsed.property as Property;
  if (!subject || property.read(subject) === undefined) return undefined;
  return { subject, key: parsed.key, property, loan: found?.loan };
}

/** The material with that name, or else the one that the node with that name shows. */
function findMaterial(
  name: string,
  named: SceneNode | undefined,
  root: SceneNode,
): Pick<Binding, 'subject' | 'loan'> | undefined {
  const shared = lenderOf(root)?.find(name);
  if (shared) return borrow(shared, root);
  let holder: SceneNode | undefined;
  root.traverse((node) => {
    if (!holder && name && materialOf(node)?.name === name) holder = node;
  });
  holder ??= named;
  const material = materialOf(holder);
  return material && borrow(material, holder!);
}

function borrow(material: Material, holder: SceneNode): Pick<Binding, 'subject' | 'loan'> {
  const loan = lenderOf(holder)?.loanOf(material);
  return { subject: loan?.own ?? material, loan };
}

function materialOf(node: SceneNode | undefined): Material | undefined {
  return node instanceof MeshNode ? effectiveMaterial(node.mesh, node.material) : undefined;
}

function lenderOf(node: (SceneNode & { [MATERIAL_LENDER]?: MaterialLender }) | undefined): MaterialLender | undefined {
  while (node && !node[MATERIAL_LENDER]) node = node.parent;
  return node?.[MATERIAL_LENDER];
}

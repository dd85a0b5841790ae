import { effectiveMaterial } from '../materials/effective-material';
import { EXTENSION, type Material } from '../materials/material';
import type { MaterialState } from '../materials/material-state';
import { checkArgumentCount, checkType } from '../math/checks';
import type { Bin } from '../scene/bin';
import { Scene } from '../scene/scene';
import type { SceneIndex } from '../scene/scene-index';
import { INDEX } from '../scene/scene-node';
import type { Finding } from './finding';

export interface DrawFinding extends Finding {
  /** How many draws start for this reason. `subject` is the node of the first. */
  readonly count: number;
}

type Reason = readonly [code: string, cause: string];

const MERGED: Reason = ['merged', 'a set of small meshes that share buffers'];
const OWN_DRAW: Reason = ['own-draw', 'an instancer or a skybox'];

/** The parts of a material's state, by the names that users know. */
const STATE_NAMES: Partial<Record<keyof MaterialState, string>> = {
  type: 'class or shader',
  alphaMode: 'alphaMode',
  cull: 'doubleSided or cull',
  depthTest: 'depthTest',
  depthWrite: 'depthWrite',
  depthBias: 'depthBias',
  layers: 'set of layers, such as clearcoat',
  maps: 'set of maps',
};

/**
 * Says what keeps a scene's nodes from sharing one draw, most costly first. It counts all that is visible, in view or
 * not. Each shadow map draws the casters again.
 */
export function explainDraws(scene: Scene): DrawFinding[] {
  checkArgumentCount('explainDraws', 'explainDraws', arguments.length, 1, 'a scene');
  const index = checkType('explainDraws', 'the scene', scene, Scene, 'a Scene')[INDEX] as SceneIndex;
  index.update();
  const shownRow = ({ rows, size }: Bin): number | undefined => rows.slice(0, size).find((row) => index.masks[row]);
  const isShown = (bin: Bin): boolean => !!bin.state && shownRow(bin) !== undefined;
  const merged = index.merged.map(({ parts }) => [...new Set(parts.flatMap((part) => part?.bin ?? []))]);
  const starts = [index.bins, ...merged].flatMap((bins) =>
    bins.filter(isShown).flatMap((bin, i, all) => {
      const reason = i ? whySplit(all[i - 1], bin) : bin.merged && MERGED;
      return reason ? [{ reason, subject: index.ownerOf(shownRow(bin)!) }] : [];
    }));
  for (const subject of index.drawables) if (subject.visible) starts.push({ reason: OWN_DRAW, subject });

  const findings = [...new Set(starts.map(({ reason }) => reason[1]))].map((cause) => {
    const alike = starts.filter(({ reason }) => reason[1] === cause);
    const { 0: { reason: [code], subject }, length: count } = alike;
    const message = `${count} ${count > 1 ? 'draws start' : 'draw starts'} at ${cause}, as at ${subject}.`;
    return { code, subject, count, message };
  });
  return findings.sort((a, b) => b.count - a.count);
}

function whySplit(before: Bin, bin: Bin): Reason | undefined {
  const [earlier, material] = [before, bin].map(({ mesh, material }) => effectiveMaterial(mesh, material)!);
  const state = bin.state!;
  const parts = Object.keys(STATE_NAMES) as (keyof MaterialState)[];
  const valuesOf = (part: keyof MaterialState): unknown[] =>
    [before.state!, state].map((each) => (part === 'maps' ? each.maps.join() : each[part]));
  const differing = parts.find((part) => new Set(valuesOf(part)).size > 1);
  const setting = STATE_NAMES[differing!] ?? 'filter or style';
  if (before.state !== state) return ['material', `a material with another ${setting}`];
  if (before.section !== bin.section) return ['section', 'other clip planes'];
  if (before.mesh !== bin.mesh && !bin.merged) return whyOwnMesh(bin, material);
  if (before.mirrored !== bin.mirrored) return ['mirrored', 'a negative scale'];
  if (!before.pose !== !bin.pose) return ['pose', 'a posed copy of a mesh that is also drawn unposed'];
  if (earlier !== material && state.maps.length) return ['texture', 'another material that has textures'];
  return undefined;
}

function whyOwnMesh({ state }: Bin, material: Material): Reason {
  if (state!.isTransparent || state!.transmits) {
    return ['sorted', 'a transparent mesh, which is sorted by depth and so may start several'];
  }
  if (material[EXTENSION]) return ['mesh', 'another mesh with a custom shader, which is never merged'];
  return ['mesh', 'another mesh that is not merged, since it is large, much used, posed, capped or one of few'];
}

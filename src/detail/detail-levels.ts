import { defineReadonly } from '../base/readonly';
import { Stateful } from '../base/stateful';
import { CHOOSER, type LevelSettings } from '../geometry/levels';
import { checkMesh, type Mesh } from '../geometry/mesh';
import { checkArgumentCount, checkNumber, invalid } from '../math/checks';
import { checkOptions, type OptionKinds } from '../math/options';
import { Chooser } from './chooser';

export interface DetailLevel {
  /** It is drawn with the node's material, else its own, else that of the mesh that it stands for. */
  mesh: Mesh;
  /** It is drawn where the sphere around the full mesh is under this many CSS pixels across. */
  below: number;
}

const OWNER = 'DetailLevels';
const MAX_LEVELS = 8;
const LEVEL_OPTIONS: OptionKinds<DetailLevel> = { mesh: 'object', below: 'number' };

/** Simpler meshes for one that is small on the screen: `tree.detail = new DetailLevels([{ mesh, below: 80 }])`. */
export class DetailLevels extends Stateful implements LevelSettings<Mesh> {
  declare readonly levels: readonly Readonly<DetailLevel>[];
  /** @internal */
  readonly [CHOOSER]: Chooser;

  /** It takes up to eight, in any order. */
  constructor(levels: readonly DetailLevel[]) {
    super();
    checkArgumentCount(OWNER, 'new DetailLevels', arguments.length, 1, 'one array');
    if (!Array.isArray(levels) || !levels.length || levels.length > MAX_LEVELS) {
      throw invalid(OWNER, 'levels', levels, `an array of 1 to ${MAX_LEVELS} of { mesh, below }`);
    }
    const own = Array.from(levels, ownLevel).sort((a, b) => b.below - a.below);
    defineReadonly(this, 'levels', Object.freeze(own));
    this[CHOOSER] = new Chooser(own);
  }
}

function ownLevel(level: DetailLevel): Readonly<DetailLevel> {
  const { mesh, below } = checkOptions(OWNER, level, LEVEL_OPTIONS);
  return Object.freeze({ mesh: checkMesh(OWNER, mesh), below: checkNumber(OWNER, 'below', below, 0) });
}

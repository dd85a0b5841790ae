import { invalid } from '../math/checks';
import { checkOptions, type Kinds } from '../math/options';
import type { Contract } from './contract';
import { SOURCE_OPTIONS, type ShaderSource } from './schema';
import { UserCode } from './user-code';
import { WeakList } from './weak-list';

/** The code of one class of material, effect or rect shader. Under a dev server it follows edits to its file. */
export class Definition {
  code: UserCode;
  /** Those who are told of new code. Left out where there can be none. */
  readonly followers: WeakList<{ recode(): void }> | undefined;

  /** `kind` names code that has no name of its own. `options` lists all that the source may hold. */
  constructor(source: ShaderSource, contract: Contract, kind: string, options: Kinds = SOURCE_OPTIONS) {
    if (typeof source !== 'object' || !source) {
      throw invalid(kind, 'the source', typeof source, '{ wgsl, glsl }, or a file imported through diptych/rollup');
    }
    checkOptions(source.name ?? source.file ?? kind, source, options);
    this.code = new UserCode(source, contract, kind);
    this.followers = source.onEdit && new WeakList();
    source.onEdit?.((edited, replaced) => {
      // An app that has altered the file's code keeps its own.
      if (replaced !== this.code.source.wgsl) return;
      this.code = new UserCode({ ...this.code.source, ...edited }, contract, kind);
      for (const follower of this.followers!.list()) follower.recode();
    });
  }
}

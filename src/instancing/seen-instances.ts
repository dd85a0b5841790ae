import { nextVersion } from '../base/version';
import type { DrawContext } from '../frame/batching/draw-context';
import { chooserOf } from '../frame/batching/level-chooser';
import { outgrowsBounds } from '../materials/material';
import { grow } from '../math/grow';
import type { InstanceSpheres } from './instance-spheres';
import type { Instances } from './instances';

let seen = new Uint32Array(0);
let levels = new Uint8Array(0);

/** Some of an instancer's slots, in rising order. */
export class Selection {
  /** The first `count` entries count. */
  ids = new Uint32Array(0);
  count = 0;
  version = nextVersion();

  /** Takes those of the first `end` seen slots that have this level, or all of them. */
  fill(end: number, level?: number): void {
    const ids = (this.ids = grow(this.ids, end));
    let count = 0;
    let differs = false;
    for (let i = 0; i < end; i++) {
      if (level !== undefined && levels[i] !== level) continue;
      differs ||= ids[count] !== seen[i];
      ids[count++] = seen[i];
    }
    if (differs || count !== this.count) this.version = nextVersion();
    this.count = count;
  }
}

/** The instances of one instancer that one pass sees, by their level of detail. */
export class SeenInstances {
  readonly byLevel: Selection[] = [];

  /** Gives how many it sees. */
  select({ view, content, override }: DrawContext, { shown }: Instances, sizes: InstanceSpheres): number {
    const { mesh, spheres, regions, size } = sizes;
    const chooser = chooserOf(mesh);
    const isCulled = !content.preparing && !outgrowsBounds(override);
    let inView = size;
    seen = grow(seen, size);
    if (isCulled && regions.isUsable) {
      inView = regions.cull(view.frustum, sizes, spheres, seen, 0);
    } else {
      for (let id = 0; id < size; id++) seen[id] = id;
      if (isCulled) inView = view.frustum.filter(spheres, seen, 0, size);
    }
    let end = 0;
    for (let i = 0; i < inView; i++) if (shown.values[seen[i]]) seen[end++] = seen[i];

    levels = grow(levels, end);
    chooser?.choose(content.lens, sizes, seen, 0, end, levels);
    for (let level = 0; level <= (mesh.detail?.levels.length ?? 0); level++) {
      (this.byLevel[level] ??= new Selection()).fill(end, chooser && !content.preparing ? level : undefined);
    }
    return end;
  }

  release(): void {}
}

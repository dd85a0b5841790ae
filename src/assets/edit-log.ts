/** Remembers which parts of an asset were edited, so that each of its copies can catch up on only those. */
import type { Version } from '../base/version';
import { markEdited, VERSION, type Asset } from './asset';

interface Entry {
  /** The asset's versions on either side of the edit. */
  readonly before: Version;
  readonly after: Version;
  readonly part: unknown;
}

/** A full log forgets its older half. A copy that has fallen so far behind is filled anew. */
const MAX_ENTRIES = 2 ** 14;

const logs = new WeakMap<Asset, Entry[]>();

/** As `markEdited`, for an edit that changed nothing but `part`. */
export function markPartEdited(asset: Asset, part: unknown): void {
  const before = asset[VERSION];
  const log = unbrokenLog(asset);
  if (log.length === MAX_ENTRIES) log.splice(0, MAX_ENTRIES / 2);
  markEdited(asset);
  log.push({ before, after: asset[VERSION], part });
  logs.set(asset, log);
}

/** The parts that were edited since the asset had `version`, or `undefined` if more than those may have changed. */
export function partsEditedSince<Part>(asset: Asset, version: Version): Part[] | undefined {
  const log = unbrokenLog(asset);
  let first = log.length;
  while (first > 0 && log[first - 1].before >= version) first--;
  return log[first]?.before === version ? log.slice(first).map(({ part }) => part as Part) : undefined;
}

/** It is empty if the asset's latest edit was to the whole. */
function unbrokenLog(asset: Asset): Entry[] {
  const log = logs.get(asset);
  return log && log[log.length - 1].after === asset[VERSION] ? log : [];
}

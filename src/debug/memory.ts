import { subjectOf, type Asset } from '../assets/asset';
import type { Memory } from '../gpu/ledger';
import { checkArgumentCount } from '../math/checks';
import { DEVICE, type Renderer } from '../renderer/renderer';
import { checkRenderer, figure, type Finding } from './finding';

export interface MemoryFinding extends Finding {
  readonly bytes: number;
}

/** Says what holds the memory of a renderer's device, largest first. The bytes add up to `stats.gpuBytes`. */
export function explainMemory(renderer: Renderer): MemoryFinding[] {
  checkArgumentCount('explainMemory', 'explainMemory', arguments.length, 1, 'a renderer');
  const ledger = checkRenderer('explainMemory', renderer)[DEVICE]?.ledger;
  /** By asset, or by label for what the renderer makes for itself. */
  const totals = new Map<Asset | string, number>();
  for (const [handle, bytes] of ledger?.live ?? []) {
    if (!bytes) continue;
    const { asset, descriptor } = ledger!.allocations.get(handle as Memory)!;
    const owner = asset?.deref() ?? descriptor.label;
    totals.set(owner, (totals.get(owner) ?? 0) + bytes);
  }
  const findings = [...totals].map(([owner, bytes]): MemoryFinding => {
    const size = spellBytes(bytes);
    if (typeof owner === 'string') {
      return { code: 'renderer', subject: renderer, bytes, message: `The renderer's "${owner}" takes ${size}.` };
    }
    return { code: 'asset', subject: subjectOf(owner), bytes, message: `${owner} takes ${size}.` };
  });
  return findings.sort((a, b) => b.bytes - a.bytes);
}

export function spellBytes(bytes: number): string {
  const power = Math.min(Math.floor(Math.log2(bytes || 1) / 10), 3);
  return `${figure(bytes / 1024 ** power)} ${['bytes', 'KiB', 'MiB', 'GiB'][power]}`;
}

import type { Pass } from '../backend/pass';
import { NO_VERSION, type Version } from '../base/version';
import type { VersionedDraw } from './draw-list';
import type { Gpu, PassFilter } from './gpu';
import type { Allocation, Memory } from './ledger';

/**
 * Leaves out a pass whose one attachment already holds what it would draw. That is so if it has the same draws as when
 * it last ran, and neither the attachment nor any buffer or texture that they read has been written to since. The rule
 * knows nothing of scenes, so no kind of edit can slip past it. The pass must fill or clear all of its attachment.
 */
export class KeptResult implements PassFilter {
  readonly #gpu: Gpu;
  /** What the pass stamped its attachment with when it last ran, and its draws and clear depth at that time. */
  #ranAt = NO_VERSION;
  #drawsVersion = NO_VERSION;
  #clearDepth: number | undefined;
  /** All that those draws read, once a frame has found none of it changed. Later frames need then look nothing up. */
  readonly #inputs: Allocation[] = [];
  #inputCount = 0;
  #hasAllInputs = false;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  mustRun(pass: Pass, version: Version): boolean {
    const { depth } = pass;
    const hasSameDraws = pass.version === this.#drawsVersion && depth?.clear === this.#clearDepth;
    if (hasSameDraws && this.#isIntact(pass) && !this.#hasNewInput(pass)) return false;
    this.#hasAllInputs &&= hasSameDraws;
    this.#ranAt = (depth ?? pass.colors[0]).discard ? NO_VERSION : version;
    this.#drawsVersion = pass.version!;
    this.#clearDepth = depth?.clear;
    return true;
  }

  #isIntact({ depth, colors }: Pass): boolean {
    const { target, layer = 0 } = depth ?? colors[0];
    const { ledger, spoiltAt } = this.#gpu;
    return this.#ranAt > spoiltAt && ledger.allocations.get(target as Memory)!.layersDrawnAt[layer] === this.#ranAt;
  }

  #hasNewInput({ draws, drawCount }: Pass): boolean {
    if (this.#hasAllInputs) {
      for (let i = 0; i < this.#inputCount; i++) if (this.#inputs[i].writtenAt > this.#ranAt) return true;
      return false;
    }
    this.#inputCount = 0;
    for (let i = 0; i < drawCount; i++) if (this.#listInputsOf(draws[i])) return true;
    this.#hasAllInputs = true;
    return false;
  }

  /** Stops at the first that is new, and says whether it found one. */
  #listInputsOf({ indexBuffer, vertexBuffers, bindings, unreadGroup }: VersionedDraw): boolean {
    for (let group = 0; group < bindings.length; group++) {
      if (group === unreadGroup) continue;
      const { resources } = this.#gpu.ledger.bindings.get(bindings[group])!;
      for (let i = 0; i < resources.length; i++) {
        const resource = resources[i];
        if (this.#listInput('texture' in resource ? resource.texture : resource)) return true;
      }
    }
    for (let i = 0; i < vertexBuffers.length; i++) if (this.#listInput(vertexBuffers[i])) return true;
    return !!indexBuffer && this.#listInput(indexBuffer);
  }

  #listInput(handle: Memory): boolean {
    const input = (this.#inputs[this.#inputCount++] = this.#gpu.ledger.allocations.get(handle)!);
    return input.writtenAt > this.#ranAt;
  }
}

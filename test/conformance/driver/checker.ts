import type { BackendFactory } from 'diptych/backend';
import { Stateful } from '../../../src/base/stateful';
import { spyOnGraphics } from '../api-spy';
import type { SceneResult } from '../run-scene';
import type { DriverCheck } from './check';
import { Rig } from './rig';

/** Runs driver checks on some lanes. They share one backend of each lane, which starts when first needed. */
export class DriverChecker extends Stateful {
  readonly #lanes: readonly BackendFactory[];
  readonly #rigs = new Map<BackendFactory, Rig>();

  constructor(lanes: readonly BackendFactory[]) {
    super();
    this.#lanes = [...lanes];
  }

  /** A fault is a result, not a rejection. The result has no pictures. */
  async run(check: DriverCheck): Promise<SceneResult> {
    const failures = [];
    for (const lane of this.#lanes) {
      const faults = await this.#runOn(lane, check).catch((error: Error) => [error.message]);
      failures.push(...faults.map((fault) => `${lane.name}: ${fault}`));
      // A backend that has failed may be in any state, and must not fail the next check too.
      if (faults.length) this.#stop(lane);
    }
    return { name: check.name, failures, pictures: [], comparisons: [] };
  }

  /** Ends the shared backends. A later `run` starts new ones. */
  dispose(): void {
    for (const lane of this.#lanes) this.#stop(lane);
  }

  async #runOn(lane: BackendFactory, check: DriverCheck): Promise<string[]> {
    // The spy sees only the devices that start after it.
    spyOnGraphics();
    const rig = this.#rigs.get(lane) ?? (await this.#start(lane));
    const faults = await check.run(rig).then(() => [], (error: Error) => [error.message]);
    return [...faults, ...(await rig.reset())];
  }

  async #start(lane: BackendFactory): Promise<Rig> {
    const rig = await Rig.start(lane);
    this.#rigs.set(lane, rig);
    // A browser that limits its contexts ends the oldest, which may be this one.
    void rig.backend.lost.then(() => this.#rigs.get(lane) === rig && this.#stop(lane));
    return rig;
  }

  #stop(lane: BackendFactory): void {
    this.#rigs.get(lane)?.backend.dispose();
    this.#rigs.delete(lane);
  }
}

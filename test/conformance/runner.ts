import { Stateful } from '../../src/base/stateful';
import { checkOptions } from '../../src/math/options';
import { DriverChecker, type DriverCheck } from './driver/index';
import { pictureToUrl } from './picture';
import type { SceneReport } from './report';
import { RUNNER_OPTIONS, runScene, type LabelledPicture, type RunOptions, type SceneResult } from './run-scene';
import type { ConformanceScene } from './scene';

/** What a run is made of. Reports count both kinds as scenes. */
export type ConformanceTest = ConformanceScene | DriverCheck;

export function isDriverCheck(test: ConformanceTest): test is DriverCheck {
  return 'run' in test && !('build' in test);
}

function toReport({ name, failures, pictures, comparisons }: SceneResult, seconds: number): SceneReport {
  return {
    name,
    seconds,
    failures,
    pictures: pictures.map(({ label, picture }) => ({ label, png: pictureToUrl(picture) })),
    comparisons: comparisons.map(({ picture, ...figures }) => ({ ...figures, png: picture && pictureToUrl(picture) })),
  };
}

/** Runs scenes and driver checks in this page, one at a time, and gives their results as plain data for a `Report`. */
export class ConformanceRunner extends Stateful {
  readonly #options: RunOptions;
  readonly #checker: DriverChecker;

  constructor(options: Omit<RunOptions, 'reference'>) {
    super();
    this.#options = { ...checkOptions('ConformanceRunner', options, RUNNER_OPTIONS) };
    this.#checker = new DriverChecker(options.lanes);
  }

  /** Resolves even if the test fails. `reference` is the scene as another browser or device drew it. */
  async run(test: ConformanceTest, reference?: LabelledPicture): Promise<SceneReport> {
    const start = performance.now();
    const result = isDriverCheck(test) ? await this.#checker.run(test) : await this.#runScene(test, reference);
    return toReport(result, Math.round(performance.now() - start) / 1000);
  }

  /** Ends the backends that driver checks share. */
  dispose(): void {
    this.#checker.dispose();
  }

  #runScene(scene: ConformanceScene, reference: LabelledPicture | undefined): Promise<SceneResult> {
    // A scene counts every device and context in the page.
    this.#checker.dispose();
    return runScene(scene, { ...this.#options, reference });
  }
}

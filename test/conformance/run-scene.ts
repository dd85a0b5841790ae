import { checkOptions, type OptionKinds } from '../../src/math/options';
import { comparePictures, differencePicture, failedProbes } from './compare';
import { startBackend, type Lane } from './lanes';
import type { ConformanceScene, Picture } from './scene';
import { planSteps, runSteps, type Resilience, type StepObserver, type JourneyOptions } from './steps';

export interface LabelledPicture {
  readonly label: string;
  readonly picture: Picture;
}

export interface RunOptions extends Omit<JourneyOptions, 'colorTier'> {
  /** The first is the one that the others are compared with. */
  readonly lanes: readonly Lane[];
  /** Default `'once'`. */
  readonly resilience?: Resilience;
  /** Compares every lane by `EDGE_TOLERANCE`, as real GPUs need. */
  readonly edgeTolerant?: boolean;
  /** The scene as another browser or device drew it. The first lane is compared with it by `EDGE_TOLERANCE`. */
  readonly reference?: LabelledPicture;
}

/** @internal */
export const RUNNER_OPTIONS: OptionKinds<Omit<RunOptions, 'reference'>> = {
  lanes: 'object',
  resilience: 'string',
  edgeTolerant: 'boolean',
  stage: 'object',
  screenshot: 'function',
};
const RUN_OPTIONS: OptionKinds<RunOptions> = { ...RUNNER_OPTIONS, reference: 'object' };

export interface Comparison {
  readonly labels: readonly [string, string];
  /** The largest difference in any channel of any pixel, out of 255. */
  readonly largest: number;
  /** The fraction of pixels that are strays under `EDGE_TOLERANCE`. */
  readonly strays: number;
  /** Left out where the sizes differ. */
  readonly picture?: Picture;
}

export interface SceneResult {
  readonly name: string;
  /** Empty if the scene passed. */
  readonly failures: string[];
  /** What each lane drew, and any later picture that differed from that. */
  readonly pictures: LabelledPicture[];
  readonly comparisons: Comparison[];
}

/** A lane's tier never changes, and finding it costs a device, so it is remembered. */
const floatTiers = new WeakMap<Lane, boolean>();

/** Whether a lane can multisample float colour. One that can't start is left for the scene to report. */
async function hasFloatTier(lane: Lane): Promise<boolean> {
  if (!floatTiers.has(lane)) {
    const backend = await startBackend(lane).catch(() => undefined);
    floatTiers.set(lane, !backend || backend.limits.floatSamples === 4);
    backend?.dispose();
  }
  return floatTiers.get(lane)!;
}

/** Lanes are compared on one colour tier, so the first float lane also draws beside those that have only the fixed. */
async function groupByTier(lanes: readonly Lane[]): Promise<{ lanes: Lane[]; colorTier?: 'fixed' }[]> {
  const float: Lane[] = [];
  const fixed: Lane[] = [];
  for (const lane of lanes) {
    const group = (await hasFloatTier(lane)) ? float : fixed;
    group.push(lane);
  }
  return [
    ...(float.length ? [{ lanes: float }] : []),
    ...(fixed.length ? [{ lanes: [...float.slice(0, 1), ...fixed], colorTier: 'fixed' as const }] : []),
  ];
}

function compare(result: SceneResult, a: LabelledPicture, b: LabelledPicture, edgeTolerant?: boolean): void {
  const { largest, strays, failure } = comparePictures(a.picture, b.picture, edgeTolerant);
  const sameSize = a.picture.width === b.picture.width && a.picture.height === b.picture.height;
  const picture = sameSize ? differencePicture(a.picture, b.picture) : undefined;
  result.comparisons.push({ labels: [a.label, b.label], largest, strays, picture });
  if (failure) result.failures.push(`${b.label} against ${a.label}: ${failure}`);
}

/** Checks every picture against the probes, and each lane's later pictures against its first. */
class PictureChecker implements StepObserver {
  readonly firstPictures = new Map<Lane, LabelledPicture>();
  readonly #reported = new Set<string>();
  readonly #scene: ConformanceScene;
  readonly #result: SceneResult;
  readonly #suffix: string;

  constructor(scene: ConformanceScene, result: SceneResult, colorTier: string | undefined) {
    this.#scene = scene;
    this.#result = result;
    this.#suffix = colorTier ? ` (${colorTier} tier)` : '';
  }

  failure(lane: Lane, moment: string, message: string): void {
    // A fault usually shows again at every later step, so only its first report is kept.
    if (this.#reported.has(lane.name + message)) return;
    this.#reported.add(lane.name + message);
    this.#result.failures.push(`${lane.name}${this.#suffix}, ${moment}: ${message}`);
  }

  picture(lane: Lane, moment: string, picture: Picture): void {
    for (const message of failedProbes(picture, this.#scene.probes)) this.failure(lane, moment, message);
    const first = this.firstPictures.get(lane);
    if (!first) {
      this.firstPictures.set(lane, { label: lane.name + this.#suffix, picture });
    } else if (comparePictures(first.picture, picture).failure) {
      const later = { label: `${first.label}, ${moment}`, picture };
      this.#result.pictures.push(later);
      compare(this.#result, first, later);
    }
  }
}

/** Draws a scene on every lane in this page, and checks it. It resolves even if the scene fails. */
export async function runScene(scene: ConformanceScene, options: RunOptions): Promise<SceneResult> {
  const { resilience = 'once', reference } = checkOptions('runScene', options, RUN_OPTIONS);
  const result: SceneResult = { name: scene.name, failures: [], pictures: [], comparisons: [] };
  const drawn: LabelledPicture[] = [];
  for (const { lanes, colorTier } of await groupByTier(options.lanes)) {
    const checker = new PictureChecker(scene, result, colorTier);
    // The name's length spreads the scenes' start-ups and losses over the lanes, the same way on every run.
    for (const steps of planSteps(lanes, resilience, scene.name.length)) {
      await runSteps(scene, steps, { ...options, colorTier }, checker);
    }
    const [first, ...others] = lanes.filter((lane) => checker.firstPictures.has(lane));
    const pictureOf = (lane: Lane): LabelledPicture => checker.firstPictures.get(lane)!;
    for (const lane of others) {
      const edgeTolerant = options.edgeTolerant || first.edgeTolerant || lane.edgeTolerant;
      compare(result, pictureOf(first), pictureOf(lane), edgeTolerant);
    }
    if (first) drawn.push(...[first, ...others].map(pictureOf));
  }
  if (reference && drawn.length && !scene.perBrowser) {
    compare(result, reference, drawn[0], true);
    drawn.push(reference);
  }
  result.pictures.unshift(...drawn);
  return result;
}

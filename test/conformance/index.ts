/**
 * The conformance suite, to run in a page: give each of `scenes` and `driverChecks` to a `ConformanceRunner`.
 * @module diptych/conformance
 */
export { spyOnGraphics, type ApiSpy, type ObjectCounts } from './api-spy';
export { comparePictures, differencePicture, EDGE_TOLERANCE, EXACT_TOLERANCE, pixelAt } from './compare';
export type { Difference } from './compare';
export { DriverChecker, driverChecks, type DriverCheck } from './driver/index';
export { lanes, type Lane } from './lanes';
export { modelScene } from './models';
/** @internal */
export { workForCommand } from './page/client';
export { flatten, pictureToUrl } from './picture';
export { describePlatform } from './platform';
export { reportToHtml, reportToJson, reportToJunit, verdict } from './report';
export type { Platform, Report, SceneReport } from './report';
export { runScene, type Comparison, type LabelledPicture, type RunOptions, type SceneResult } from './run-scene';
export { ConformanceRunner, type ConformanceTest } from './runner';
export type * from './scene';
export { scenes } from './scenes/index';
export type { JourneyOptions, Resilience } from './steps';

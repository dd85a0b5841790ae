import { constants } from 'node:os';
import { join } from 'node:path';
import { messageOf } from '../message';
import { summary, verdict, type Report, type SceneReport } from '../report';
import type { Library } from './library';
import { parseOptions, USAGE, type CommandOptions } from './options';
import { writeContactSheets, writePictures, writeReports } from './report-files';
import { StoppedError } from './session';
import { openSuite, type Suite } from './suite';
import { print, printAddresses, printError, printProgress } from './terminal';

const PASSED = 0;
const FAILED = 1;
const DID_NOT_FINISH = 2;
/** Shells report a process that a signal ended as this plus the signal's number. */
const SIGNALLED = 128;

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** Runs the scenes, and reports on as many as finished. */
async function runScenes(suite: Suite, names: readonly string[], options: CommandOptions): Promise<Report> {
  const scenes: SceneReport[] = [];
  let stopped: string | undefined;
  try {
    for (const name of names) {
      const scene = await suite.run(name);
      scenes.push(scene);
      printProgress(scene, scenes.length, names.length);
      if (scene.failures.length) writePictures(join(options.out, 'failures'), scene);
      if (options.pictures) writePictures(options.pictures, scene);
    }
    if (options.pictures) await writeContactSheets(options.pictures, scenes, suite);
  } catch (error) {
    const next = names[scenes.length];
    stopped = next === undefined ? messageOf(error) : `Stopped at ${next}. ${messageOf(error)}`;
  }
  return { ...suite.conditions, total: suite.names.length, chosen: names.length, stopped, scenes };
}

async function runSuite(library: Library, options: CommandOptions): Promise<number> {
  const suite = await openSuite(library, { ...options, onListening: options.wait ? printAddresses : undefined });
  let closingMessage: string | undefined;
  try {
    const names = suite.names.filter((name) => options.scenes.test(name));
    if (!names.length) throw new Error(`No scene's name matches ${options.scenes}. --list prints them all.`);
    if (options.list) {
      names.forEach(print);
      return PASSED;
    }
    const report = await runScenes(suite, names, options);
    writeReports(options.out, report);
    closingMessage = verdict(report);
    if (report.stopped) printError(report.stopped);
    for (const { name, reason } of report.missingLanes) print(`Not tested: ${name}. ${reason}`);
    for (const line of [closingMessage, `Report: ${join(options.out, 'report.html')}`, summary(report)]) print(line);
    if (report.stopped) return DID_NOT_FINISH;
    return report.scenes.some((scene) => scene.failures.length) ? FAILED : PASSED;
  } finally {
    await suite.close(closingMessage);
  }
}

/** Runs `diptych-conformance`, and resolves with its exit status once every process that it started has ended. */
export async function runCommand(
  args: readonly string[],
  loadLibrary: () => Library | Promise<Library>,
): Promise<number> {
  const interruption = new AbortController();
  let signalStatus: number | undefined;
  const interrupt = (signal: (typeof SIGNALS)[number]): void => {
    signalStatus = SIGNALLED + constants.signals[signal];
    interruption.abort(new StoppedError(`Interrupted by ${signal}.`));
  };
  // A pipe's reader may leave early, as `head` does, and the browser must still be closed.
  const stopWriting = (): void => interruption.abort(new StoppedError('The output was closed.'));
  for (const signal of SIGNALS) process.on(signal, interrupt);
  for (const stream of [process.stdout, process.stderr]) stream.on('error', stopWriting);
  try {
    const options = parseOptions(args);
    if (options.help) {
      console.log(USAGE);
      return PASSED;
    }
    const status = await runSuite(await loadLibrary(), { ...options, signal: interruption.signal });
    return signalStatus ?? status;
  } catch (error) {
    printError(messageOf(error));
    return signalStatus ?? DID_NOT_FINISH;
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
    for (const stream of [process.stdout, process.stderr]) stream.off('error', stopWriting);
  }
}

import { join } from 'node:path';
import { parseOptions, USAGE } from './options.js';
import { summary, writeContactSheets, writePictures, writeReports } from './reports.js';
import { openSuite } from './suite.js';

/** @param {import('./suite.js').Result} result */
function printProgress({ name, failures, comparisons, seconds }, done, total) {
  const difference = comparisons.length ? `${Math.max(...comparisons.map(({ largest }) => largest))}/255, ` : '';
  console.log(`[${done}/${total}] ${failures.length ? 'FAIL' : 'ok  '} ${name} (${difference}${seconds.toFixed(1)} s)`);
  for (const failure of failures) console.log(`    ${failure}`);
}

async function runScenes(suite, options) {
  const names = suite.names.filter((name) => options.scenes.test(name));
  if (!names.length) throw new Error(`No scene's name matches ${options.scenes}. --list prints them all.`);
  if (options.list) {
    console.log(names.join('\n'));
    return 0;
  }
  const results = [];
  for (const name of names) {
    const result = await suite.run(name);
    printProgress(result, results.push(result), names.length);
    if (result.failures.length) writePictures(join(options.out, 'failures'), result);
    if (options.pictures) writePictures(options.pictures, result);
  }
  if (options.pictures) await writeContactSheets(options.pictures, results, suite.browser);
  writeReports(options.out, results, { browser: await suite.browser.version(), gpu: options.gpu });
  console.log(`Report: ${join(options.out, 'report.html')}\n${summary(results)}`);
  return results.some((result) => result.failures.length) ? 1 : 0;
}

/**
 * Runs `diptych-conformance`, and resolves with its exit status.
 * @param {string[]} args
 * @param {() => import('./server.js').Site | Promise<import('./server.js').Site>} loadLibrary
 */
export async function runCommand(args, loadLibrary) {
  let suite;
  try {
    const options = parseOptions(args);
    if (options.help) {
      console.log(USAGE);
      return 0;
    }
    suite = await openSuite(await loadLibrary(), options);
    return await runScenes(suite, options);
  } catch (error) {
    console.error(`diptych-conformance: ${error.message}`);
    return 2;
  } finally {
    await suite?.close();
  }
}

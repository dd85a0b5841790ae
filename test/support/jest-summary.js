/** Ends a run with one plain line. A file that fails to load counts as a failure. */
export default function summarise(results) {
  console.log(`${results.numPassedTests} passed, ${results.numFailedTests + results.numRuntimeErrorTestSuites} failed`);
  return results;
}

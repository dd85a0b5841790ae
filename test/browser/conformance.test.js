import { join } from 'node:path';
import { ROOT } from '../../scripts/build/entry-points.js';
import { bundleSource } from '../../scripts/build/esbuild-source.js';
import { writePictures } from '../conformance/cli/report-files.ts';
import { openSuite } from '../conformance/cli/suite.ts';

const suite = await openSuite(await bundleSource());

afterAll(() => suite.close());

test.each(suite.names)('%s', async (name) => {
  const result = await suite.run(name);
  if (result.failures.length) writePictures(join(ROOT, 'build/conformance/failures'), result);
  expect(result.failures).toEqual([]);
});

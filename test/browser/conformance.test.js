import { join } from 'node:path';
import { ROOT } from '../../scripts/build/entry-points.js';
import { bundleSource } from '../../scripts/build/esbuild-source.js';
import { writePictures } from '../conformance/cli/report-files.ts';
import { openSuite } from '../conformance/cli/suite.ts';

const suite = await openSuite(await bundleSource());

afterAll(() => suite.close());

const topicOf = (name) => name.split('/')[0];
/** `npm run conformance` runs them all. */
const topics = suite.names.map(topicOf);
const firstOfEachTopic = suite.names.filter((name, index) => topics.indexOf(topicOf(name)) === index);

test.each(firstOfEachTopic)('%s', async (name) => {
  const result = await suite.run(name);
  if (result.failures.length) writePictures(join(ROOT, 'build/conformance/failures'), result);
  expect(result.failures).toEqual([]);
});

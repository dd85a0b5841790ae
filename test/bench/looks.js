/** Draws real models beside three.js, with one camera, environment and tone mapping, and measures the difference. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ROOT } from '../../scripts/build/entry-points.js';
import { bundlePages } from './cli/bundle.js';
import { table } from './cli/markdown.js';
import { findModels } from './cli/measure-load.js';
import { BENCH, installPeers } from './cli/peers.js';
import { visit } from './cli/visit.js';

/** The greatest mean difference, of 255, for a model whose extensions three.js has. */
const LIMIT = 8;
const ENVIRONMENT = '/assets/hdr/venice_sunset_256.hdr';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    models: { type: 'string', default: '' },
    size: { type: 'string', default: '512' },
    backend: { type: 'string', default: 'webgpu' },
    front: { type: 'boolean', default: false },
    out: { type: 'string', default: join(ROOT, 'build/looks') },
  },
});
const [assets = join(ROOT, '../shared/assets')] = positionals;
const models = findModels({ assets, models: new RegExp(values.models) });
const settings = { environment: ENVIRONMENT, size: Number(values.size), backend: values.backend, front: values.front };

installPeers();
mkdirSync(values.out, { recursive: true });
const folders = { '/assets/': assets, '/three/': join(BENCH, 'node_modules/three/examples/jsm/libs') };
const rows = [];
await visit({ files: await bundlePages(['page/looks.js']), folders }, 'software', async (page) => {
  await page.setViewport({ width: 2 * settings.size, height: settings.size });
  const compare = await page.evaluateHandle(async (given) => (await import('/page/looks.js')).start(given), settings);
  for (const { model } of models) {
    const path = model.split('/');
    const name = path[path.length - 2];
    const url = `/assets/${path.map(encodeURIComponent).join('/')}`;
    const { difference, unknown } = await compare.evaluate((run, each) => run(each), url);
    await page.screenshot({ path: join(values.out, `${name}.png`) });
    const fails = !unknown.length && !(difference <= LIMIT);
    if (fails) process.exitCode = 1;
    rows.push([name, `${difference.toFixed(1)}${fails ? `, over ${LIMIT}` : ''}`, unknown.join(', ')]);
  }
});
if (!rows.length) process.exitCode = 1;
console.log(table(['Model', 'Mean difference, of 255', 'What three.js lacks'], rows));
console.log(`\nDiptych is on the left of each pair in ${values.out}.`);

/** Draws real models beside three.js, with one camera, environment and tone mapping, and measures the difference. */
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/build/entry-points.js';
import { bundlePages } from './cli/bundle.js';
import { table } from './cli/markdown.js';
import { installPeers } from './cli/peers.js';
import { visit } from './cli/visit.js';

const MODELS = ['FlightHelmet', 'ChairDamaskPurplegold', 'MetalRoughSpheresNoTextures'];
const ENVIRONMENT = '/assets/hdr/venice_sunset_256.hdr';
const OUT = join(ROOT, 'build/looks');

const [assets = join(ROOT, '../shared/assets')] = process.argv.slice(2);
installPeers();
mkdirSync(OUT, { recursive: true });
const site = { files: await bundlePages(['page/looks.js']), folders: { '/assets/': assets } };
const rows = [];
for (const name of MODELS) {
  await visit(site, 'software', async (page) => {
    const compare = async (...urls) => (await import('/page/looks.js')).compare(...urls);
    rows.push([name, (await page.evaluate(compare, `/assets/gltf/${name}/${name}.gltf`, ENVIRONMENT)).toFixed(1)]);
    await (await page.$('canvas')).screenshot({ path: join(OUT, `${name}.png`) });
  });
}
console.log(`${table(['Model', 'Mean difference, of 255'], rows)}\n\nDiptych is on the left of each pair in ${OUT}.`);

import { basename, dirname } from 'node:path';
import { APIS } from '../engines/index.js';
import { comparePictures } from './pictures.js';
import { visit } from './visit.js';

/** Switches to the other API, which has yet to run in this browser, and back. */
export function measureSwitch({ scene, api }, files, { gpu, model }) {
  const modelUrl = scene === 'switch-model' ? `/model/${encodeURIComponent(basename(model))}` : undefined;
  return visit({ files, folders: { '/model/': dirname(model) } }, gpu, async (page) => {
    const timeSwitch = await page.evaluateHandle(
      async (...args) => (await import('/page/switch.js')).show(...args), api, modelUrl,
    );
    const picture = await page.screenshot();
    const switches = {};
    for (const to of [APIS.find((other) => other !== api), api]) {
      switches[to] = await timeSwitch.evaluate((time, to) => time(to), to);
      if (!comparePictures(picture, await page.screenshot()).same) throw new Error(`The picture changed on ${to}.`);
    }
    return { shown: modelUrl ? basename(model) : 'static', switches, picture };
  });
}

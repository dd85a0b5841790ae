import { visit } from './visit.js';

/** The counts and the times of `page/jobs.js`. */
export function measureJobs({ api }, files, { gpu }) {
  return visit({ files }, gpu, async (page) => {
    const jobs = await page.evaluateHandle(async (on) => (await import('/page/jobs.js')).start(on), api);
    const runAll = async (kind) => {
      const results = [];
      for (const name of await jobs.evaluate((it, key) => it.names[key], kind)) {
        results.push({ name, ...(await jobs.evaluate((it, key, job) => it[key](job), kind, name)) });
      }
      return results;
    };
    return { counts: await runAll('count'), times: await runAll('time') };
  });
}

import { createHost } from './host.js';

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Starts an engine's renderer. Returns a function that loads a model and draws it, and marks each step for a trace. */
export async function start(engine, api) {
  const host = createHost(api);
  const module = `/loaders/${engine}.js`;
  const { load, draw } = await (await import(module)).start(host);
  await host.finish();
  return async (url) => {
    performance.mark('begin');
    const model = await load(url);
    performance.mark('loaded');
    await nextTask();
    performance.mark('drawing');
    draw(model);
    performance.mark('drawn');
    await nextTask();
    await host.finish();
  };
}

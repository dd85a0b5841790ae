import { jest } from '@jest/globals';
import { AssetManager, UnlitMaterial, cube } from 'diptych';
import { fault } from '../support/core.js';

const URL_A = 'https://example.test/a.png';
const settle = () => new Promise(setImmediate);
const instant = () => jest.fn(async () => new UnlitMaterial());

/** A loader that finishes when the test says so, and pays no heed to its signal. */
function slow() {
  const loader = (url, options) => new Promise((finish) => loader.calls.push({ url, ...options, finish }));
  return Object.assign(loader, { calls: [] });
}

let assets;
beforeEach(() => {
  assets = new AssetManager();
});

describe('names', () => {
  test('add returns the asset, and names it only if it has no name', () => {
    const paint = new UnlitMaterial();
    expect(assets.add('paint', paint)).toBe(paint);
    expect(assets.get('paint')).toBe(paint);
    expect(paint.name).toBe('paint');
    expect(assets.add('box', cube({ name: 'Crate' })).name).toBe('Crate');
    expect(assets.names()).toEqual(['paint', 'box']);
  });

  test('an unknown name, a taken name and a thing that is no asset are errors', () => {
    const first = assets.add('box', cube());
    expect(() => assets.get('toString')).toThrow(fault('unknown-asset', '"toString"'));
    expect(() => assets.add('box', cube())).toThrow(fault('duplicate-asset', '"box"'));
    expect(() => assets.add('nothing', {})).toThrow(fault('invalid-value', '"nothing"'));
    expect(assets.get('box')).toBe(first);
  });

  test('the name of an asset that was disposed directly is free again', () => {
    const first = assets.add('box', cube());
    first.dispose();
    const second = assets.add('box', cube());
    assets.release(first);
    expect(assets.get('box')).toBe(second);
  });
});

describe('loads', () => {
  test('one URL loads once, however it is spelled and whenever it is asked for', async () => {
    const loader = instant();
    const together = [assets.load(loader, URL_A), assets.load(loader, new URL(URL_A))];
    const loaded = [...(await Promise.all(together)), await assets.load(loader, 'https://example.test/b/../a.png')];
    expect(new Set(loaded).size).toBe(1);
    expect(loader).toHaveBeenCalledTimes(1);
  });

  test('other settings or another loader make another asset, but their order and a name do not', async () => {
    const loader = instant();
    const first = await assets.load(loader, URL_A, { wrap: 'repeat', filter: 'nearest' });
    expect(loader).toHaveBeenCalledWith(URL_A, expect.objectContaining({ wrap: 'repeat', filter: 'nearest' }));
    expect(await assets.load(loader, URL_A, { filter: 'nearest', wrap: 'repeat', name: 'tiles' })).toBe(first);
    expect(assets.get('tiles')).toBe(first);
    expect(await assets.load(loader, URL_A)).not.toBe(first);
    expect(await assets.load(instant(), URL_A, { wrap: 'repeat', filter: 'nearest' })).not.toBe(first);
  });

  test('a failure reaches every caller, and the next load tries again', async () => {
    const loader = instant().mockRejectedValueOnce(new Error('offline'));
    const results = await Promise.allSettled([assets.load(loader, URL_A), assets.load(loader, URL_A)]);
    expect(results.map(({ reason }) => reason.message)).toEqual(['offline', 'offline']);
    expect(await assets.load(loader, URL_A)).toBeInstanceOf(UnlitMaterial);
  });

  test('an asset that was disposed directly is loaded again', async () => {
    const loader = instant();
    (await assets.load(loader, URL_A)).dispose();
    expect((await assets.load(loader, URL_A)).disposed).toBe(false);
  });

  test('one caller aborting leaves the load to the other, who alone hears of its progress', async () => {
    const loader = slow();
    const controller = new AbortController();
    const [leaver, stayer] = [jest.fn(), jest.fn()];
    const leaving = assets.load(loader, URL_A, { signal: controller.signal, onProgress: leaver });
    const staying = assets.load(loader, URL_A, { onProgress: stayer });
    controller.abort('left');
    await expect(leaving).rejects.toBe('left');
    const [{ signal, onProgress, finish }] = loader.calls;
    onProgress({ loaded: 1, total: 2 });
    finish(cube());
    const mesh = await staying;
    expect([signal.aborted, leaver.mock.calls, stayer.mock.calls]).toEqual([false, [], [[{ loaded: 1, total: 2 }]]]);
    assets.release(mesh);
    expect(mesh.disposed).toBe(true);
  });

  test('the last caller aborting stops the load, and what arrives late is disposed', async () => {
    const loader = slow();
    const controller = new AbortController();
    const loading = assets.load(loader, URL_A, { signal: controller.signal });
    controller.abort('left');
    await expect(loading).rejects.toBe('left');
    const late = cube();
    loader.calls[0].finish(late);
    await settle();
    expect([loader.calls[0].signal.aborted, late.disposed]).toEqual([true, true]);
  });

  test('a load that is aborted and at once asked for again succeeds', async () => {
    const loader = instant();
    const controller = new AbortController();
    const first = assets.load(loader, URL_A, { signal: controller.signal });
    controller.abort('left');
    const second = assets.load(loader, URL_A);
    await expect(first).rejects.toBe('left');
    expect((await second).disposed).toBe(false);
  });
});

describe('disposal', () => {
  test("one holder's release leaves the asset to the other", async () => {
    const loader = instant();
    const asset = await assets.load(loader, URL_A, { name: 'shared' });
    await assets.load(loader, URL_A);
    assets.release(asset);
    expect(asset.disposed).toBe(false);
    assets.release('shared');
    expect([asset.disposed, assets.has('shared')]).toEqual([true, false]);
    expect(await assets.load(loader, URL_A)).not.toBe(asset);
  });

  test('releasing a mesh spares its material, and releasing a stranger does nothing', () => {
    const material = new UnlitMaterial();
    assets.release(assets.add('box', cube({ material })));
    assets.release(material);
    assets.release('nobody');
    expect(material.disposed).toBe(false);
  });

  test('dispose frees everything, fails the loads under way, and leaves a manager that works', async () => {
    const loader = slow();
    const box = assets.add('box', assets.add('crate', cube()));
    const loading = assets.load(loader, URL_A);
    await settle();
    assets.dispose();
    await expect(loading).rejects.toEqual(fault('disposed', 'AssetManager'));
    const late = cube();
    loader.calls[0].finish(late);
    await settle();
    expect([box.disposed, late.disposed, assets.names()]).toEqual([true, true, []]);
    expect(assets.add('box', cube()).disposed).toBe(false);
  });
});

import { serveDemos } from '../../scripts/build/serve-demos.js';
import { useBrowser } from '../support/browser.js';

const open = useBrowser();
let server;
beforeAll(async () => {
  server = await serveDemos(0);
});
afterAll(() => server.close());

async function visit(scenes, before) {
  const page = await open({ before });
  await page.goto(`${server.url}/conformance.html?scenes=${scenes}`);
  return page;
}

async function verdictOf(page) {
  const sentence = await page.waitForSelector('.verdict:not(:empty)', { timeout: 0 });
  return sentence.evaluate((element) => element.textContent);
}

test('the verdict says what was compared and on what, and the report can be copied and saved', async () => {
  const page = await visit('orientation/winding', () => {
    navigator.clipboard.writeText = async (text) => (globalThis.copied = text);
    addEventListener('click', ({ target }) => {
      if (target.textContent === 'Save report') URL.createObjectURL = (blob) => `#${(globalThis.saved = blob).size}`;
    }, { capture: true });
    HTMLAnchorElement.prototype.click = () => {};
  });
  const verdict = await verdictOf(page);
  expect(verdict).toMatch(/^All 2 scenes chosen from \d+ passed in Chrome \d+ on \w+, comparing webgpu on /);
  expect(verdict).toMatch(/swiftshader and webgl2 on .*SwiftShader.*\.$/);

  await page.click('button::-p-text(Copy report)');
  expect(JSON.parse(await page.evaluate(() => globalThis.copied))).toMatchObject({ verdict, passed: 2, failed: 0 });
  await page.click('button::-p-text(Save report)');
  const html = await page.evaluate(() => globalThis.saved.text());
  expect(html).toContain('<h1>2 passed, 0 failed</h1>');
  expect(html).toContain('<img src="data:image/png;base64,');
});

test('with one backend it says that none were compared, and with no clipboard it selects the report', async () => {
  const page = await visit('orientation/winding-on-screen', () => {
    delete Navigator.prototype.gpu;
    delete Navigator.prototype.clipboard;
  });
  expect(await verdictOf(page)).toMatch(/where only webgl2 on .* ran, so no two backends were compared\.$/);
  await page.click('button::-p-text(Copy report)');
  const selected = await page.$eval('textarea', (text) => text.value.slice(text.selectionStart, text.selectionEnd));
  expect(JSON.parse(selected).missingLanes).toEqual([{ name: 'webgpu', reason: expect.any(String) }]);
});

test('a run that is stopped does not claim to have passed', async () => {
  const page = await visit('');
  await page.waitForSelector('.result', { timeout: 0 });
  await page.click('button::-p-text(Stop)');
  expect(await verdictOf(page)).toMatch(/^The run stopped after \d+ of \d+ scenes, with \d+ passed and 0 failed, in /);
});

test('a filter that matches nothing says that nothing was tested', async () => {
  expect(await verdictOf(await visit('no-such-scene'))).toMatch(/^Nothing was tested/);
});

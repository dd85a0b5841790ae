import { useDemo } from './visitor.js';

const visit = useDemo('engine');

const isCap = (r, g, b) => r > 200 && g > 50 && g < 100 && b < 50;
const isGas = (r, g, b) => r > 110 && g < 80 && b > 140;
const isOutline = (r, g, b) => r === 255 && g === 209 && b === 102;

test('the engine is cut and capped, its exhaust is thinned, and a box selects by its direction', async () => {
  const demo = await visit('webgl2');
  const untilShown = (isColor) => demo.until(() => demo.count(isColor) > 20);
  const untilGone = (isColor) => demo.until(() => demo.count(isColor) < 5);
  await untilShown(isCap);
  await untilShown(isGas);

  await demo.drag([0.4, 0.5], [0.43, 0.55]);
  expect(await demo.caption()).toBe('');
  await demo.drag([0.43, 0.55], [0.4, 0.5]);
  expect(await demo.caption()).not.toBe('');
  // Seven parts of the casing, thirteen of the rotor, and three of the stand.
  await demo.drag([0.02, 0.2], [0.98, 0.9]);
  expect(await demo.caption()).toBe('23 parts');
  await untilShown(isOutline);
  await demo.drag([0.5, 0.95], [0.5, 0.95]);
  await untilGone(isOutline);

  await demo.press('Cut the rotor too');
  await demo.untilChanged();
  await demo.press('Caps');
  await untilGone(isCap);
  await demo.slide('Section', 'Home');
  await untilGone(isGas);
  await demo.slide('Section', 'End');
  await untilShown(isGas);
  await demo.slide('Hide gas', 'End');
  await untilGone(isGas);
  await demo.slide('Hide gas', 'Home');
  await untilShown(isGas);

  await demo.press('Turn');
  await demo.drag([0.02, 0.2], [0.3, 0.3]);
  await demo.untilChanged();
  expect(await demo.caption()).toBe('');
});

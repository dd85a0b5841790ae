import { useDemo } from './visitor.js';

const visit = useDemo('island');

const LAND = [[0.3, 0.55], [0.4, 0.56]];
const SEA = [[0.1, 0.97], [0.4, 0.97]];

test('each brush marks the island without turning the camera, and each slider shows at both ends', async () => {
  const demo = await visit('webgpu');
  const first = demo.picture;
  for (const [brush, size] of [['Flowers', 'End'], ['Path', 'Home'], ['Raise', 'End'], ['Lower', 'Home']]) {
    await demo.press(brush);
    await demo.slide('Brush size', size);
    await demo.drag(...LAND);
    await demo.untilChanged();
    await demo.press('Start again');
    await demo.until((picture) => picture.equals(first));
  }

  for (const label of ['Sun', 'Foam', 'Mist']) {
    for (const key of ['Home', 'End']) {
      await demo.slide(label, key);
      await demo.untilChanged();
    }
  }
  await demo.drag(...SEA);
  await demo.untilChanged();
});

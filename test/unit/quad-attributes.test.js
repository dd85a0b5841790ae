import { createRenderer, Gizmos, PerspectiveCamera, Scene, Sprites, Ui } from 'diptych';
import { fakeCanvas, RecordingBackend } from '../support/recording-backend';

test.each([
  ['a plain rect', (renderer) => new Ui(renderer).rect({ min: [0, 0], max: [8, 8] })],
  ['a styled rect', (renderer) => new Ui(renderer).rect({ min: [0, 0], max: [8, 8], radius: 2 })],
  ['a sprite', (renderer) => new Sprites(renderer).draw({})],
  ['a line', (renderer) => new Gizmos(renderer).line([0, 0, 0], [1, 0, 0])],
])('the indexed draw of %s has a vertex buffer, without which Firefox 91 skips it', async (_, call) => {
  const backend = new RecordingBackend();
  const renderer = await createRenderer({ target: fakeCanvas(), backends: [backend] });
  backend.reset();
  call(renderer);
  renderer.render(new Scene(), new PerspectiveCamera({ position: [0, 0, 5] }));
  const indexed = backend.passes.flatMap(({ draws }) => draws).filter(({ indexBuffer }) => indexBuffer);
  expect(indexed.map(({ vertexBuffers }) => vertexBuffers.length)).toEqual([1]);
  renderer.dispose();
});

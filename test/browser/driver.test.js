/** The backend interface as a specification. Its topics share one browser. The bodies given to `on` run in the page. */
import { canvas } from './driver/canvas.js';
import { coordinates } from './driver/coordinates.js';
import { drawLoop } from './driver/draw-loop.js';
import { draws } from './driver/draws.js';
import { failures } from './driver/failures.js';
import { formats } from './driver/formats.js';
import { images } from './driver/images.js';
import { LANES, useLanes } from './driver/lanes.js';
import { lifetime } from './driver/lifetime.js';
import { passes } from './driver/passes.js';
import { startUp } from './driver/start-up.js';
import { textures } from './driver/textures.js';

const on = useLanes();
const topics = { coordinates, draws, passes, textures, formats, images, failures, canvas, lifetime };

describe.each(LANES)('%s', (lane) => {
  describe.each(Object.keys(topics))('%s', (name) => topics[name](on, lane));
});
describe('start-up', () => startUp(on));
describe('the draw loop', () => drawLoop(on));

/**
 * What the kit's driver checks leave out: how the built-in drivers start and which calls they make, and whether those
 * checks catch a faulty backend. The topics share one browser. The bodies given to `on` run in the page.
 */
import { deviceRules } from './driver/device-rules.js';
import { drawLoop } from './driver/draw-loop.js';
import { images } from './driver/images.js';
import { LANES, useLanes } from './driver/lanes.js';
import { mutation } from './driver/mutation.js';
import { startUp } from './driver/start-up.js';

const on = useLanes();

describe('start-up', () => startUp(on));
describe('the draw loop', () => drawLoop(on));
describe('rules for real devices', () => deviceRules(on));
describe.each(LANES)('images on %s', (lane) => images(on, lane));
describe('mutation', () => mutation(on));

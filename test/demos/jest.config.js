import main, { project } from '../../jest.config.js';

/** Apart from `npm test`, because a software rasteriser takes a minute to start every demo twice. */
export default { ...main, projects: [project('demos')], testTimeout: 600_000 };

import main, { project } from '../../jest.config.js';

/** The browser tests that would take `npm test` past five minutes. */
export default { ...main, projects: [project('long')], testTimeout: 600_000 };

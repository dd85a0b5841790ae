import main, { project } from '../../jest.config.js';

/** Apart from `npm test`, because these tests build, pack and install the package, which needs the registry. */
export default { ...main, projects: [project('package')], testTimeout: 300_000 };

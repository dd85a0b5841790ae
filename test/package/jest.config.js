import main, { project } from '../../jest.config.js';

/** Apart from `npm test`, because these tests build, pack and install the package, which needs the registry. */
export default {
  ...main,
  projects: [project('package')],
  globalSetup: '<rootDir>/test/package/pack.js',
  testTimeout: 600_000,
};

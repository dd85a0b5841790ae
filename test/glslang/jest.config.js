import main, { project } from '../../jest.config.js';

/** Apart from `npm test`, because it needs glslangValidator, which Debian has in glslang-tools. */
export default { ...main, projects: [project('glslang')] };

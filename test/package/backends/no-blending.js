import { wrap } from './wrap.js';

export default wrap('no-blending', (inner) => ({
  createPipeline: (descriptor) => inner.createPipeline({ ...descriptor, blend: undefined }),
}));

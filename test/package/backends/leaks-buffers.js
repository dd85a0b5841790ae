import { wrap } from './wrap.js';

export default wrap('leaks-buffers', (inner) => ({
  release(resource) {
    if (resource.kind !== 'buffer') inner.release(resource);
  },
}));

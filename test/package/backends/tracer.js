import { wrap } from './wrap.js';

/** How often each method has been called. */
export const calls = {};

function traced([method, call]) {
  return [method, (...args) => {
    calls[method] = (calls[method] ?? 0) + 1;
    return call(...args);
  }];
}

export default wrap('tracer', (inner) => Object.fromEntries(Object.entries(inner).map(traced)));

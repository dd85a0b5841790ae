import { wrap } from './wrap.js';

const shorten = (draw) => ({ ...draw, instanceCount: draw.instanceCount > 1 ? draw.instanceCount - 1 : 1 });

export default wrap('drops-last-instance', (inner) => ({
  submit: (passes, count) => inner.submit(passes.map((pass) => ({ ...pass, draws: pass.draws.map(shorten) })), count),
}));

import type { DepthAttachment, Draw, StencilFace, StencilOperation, StencilState } from 'diptych/backend';
import { fields } from '../check';
import { column, GREEN, rectangle } from '../pictures';
import type { Rig } from '../rig';
import { COMPARISONS } from './depth';

const FORMAT = 'depth24plus-stencil8';
const CLOCKWISE = rectangle(1, -1, -1, 1);

/** Each operation, a stored value, and what the operation makes of it with a reference of 9. */
const OPERATIONS: [StencilOperation, before: number, after: number][] = [
  ['keep', 5, 5],
  ['zero', 5, 0],
  ['replace', 5, 9],
  ['invert', 5, 250],
  ['increment-clamp', 5, 6],
  ['increment-clamp', 255, 255],
  ['decrement-clamp', 5, 4],
  ['decrement-clamp', 0, 0],
  ['increment-wrap', 255, 0],
  ['decrement-wrap', 0, 255],
];

const bothFaces = (face: StencilFace): StencilState => ({ front: face, back: face });

function stencilled(rig: Rig, stencil: StencilState | undefined, positions = rectangle()): Draw {
  const pipeline = rig.pipeline({ depth: { format: FORMAT, compare: 'less', write: false, stencil } });
  return rig.draw(pipeline, GREEN, positions);
}

function attachment(rig: Rig, clearStencil: number, width = 1): DepthAttachment {
  return { ...rig.depth(width, 1, { format: FORMAT }), clearStencil };
}

/** Runs a draw on a stencil of `before`, with a reference of 9. A second pass then finds `after` there. */
function expectStencil(rig: Rig, draw: Draw, before: number, after: number, what: string): Promise<void> {
  const depth = { ...attachment(rig, before), clear: 0.75 };
  rig.render(1, 1, [draw], { depth, stencilReference: 9 });
  const probe = stencilled(rig, bothFaces({ compare: 'equal' }));
  const pass = { depth: { target: depth.target }, stencilReference: after };
  return rig.expectDrawn([probe], ['G'], `${what} should turn ${before} into ${after}`, pass);
}

export const stencil = [
  fields('DepthState', ['stencil'], async (rig) => {
    const never = bothFaces({ compare: 'never' });
    const draws = [stencilled(rig, never, column(0, 2)), stencilled(rig, undefined, column(1, 2))];
    await rig.expectDrawn(draws, ['.G'], 'a failed test, then no test', { depth: attachment(rig, 0, 2) });
  }),

  fields('DepthAttachment', ['clearStencil'], async (rig) => {
    const depth = attachment(rig, 3);
    // The last draw masks every bit, which must not stop the next clear.
    rig.render(1, 1, [stencilled(rig, { ...bothFaces({ compare: 'always' }), writeMask: 0 })], { depth });
    const pass = { depth: { ...depth, clearStencil: 200 }, stencilReference: 200 };
    await rig.expectDrawn([stencilled(rig, bothFaces({ compare: 'equal' }))], ['G'], undefined, pass);
  }),

  fields('Pass', ['stencilReference'], async (rig) => {
    const draws = [stencilled(rig, bothFaces({ compare: 'equal' }))];
    await rig.expectDrawn(draws, ['G'], 'a reference of 7', { depth: attachment(rig, 7), stencilReference: 7 });
    await rig.expectDrawn(draws, ['G'], 'the default of 0', { depth: attachment(rig, 0) });
  }),

  fields('StencilFace', ['compare'], async (rig) => {
    const [depth, target] = [attachment(rig, 5, 3), rig.target(3, 1)];
    for (const [compare, row] of COMPARISONS) {
      rig.submit(rig.pass(target, [], { depth }));
      [4, 5, 6].forEach((stencilReference, i) =>
        rig.drawTo([{ target }], [stencilled(rig, bothFaces({ compare }), column(i, 3))], { depth, stencilReference }));
      await rig.expectRows(target, [row], compare);
    }
  }),

  fields('StencilFace', ['pass'], async (rig) => {
    for (const [pass, before, after] of OPERATIONS) {
      await expectStencil(rig, stencilled(rig, bothFaces({ compare: 'always', pass })), before, after, pass);
    }
  }),

  fields('StencilFace', ['fail', 'depthFail'], async (rig) => {
    const operations = { fail: 'replace', depthFail: 'invert', pass: 'zero' } as const;
    const failing = stencilled(rig, bothFaces({ compare: 'never', ...operations }));
    await expectStencil(rig, failing, 5, 9, 'a failed stencil test');
    const hidden = stencilled(rig, bothFaces({ compare: 'always', ...operations }), column(0, 1, 0.9));
    await expectStencil(rig, hidden, 5, 250, 'a failed depth test');
  }),

  fields('StencilState', ['front', 'back'], async (rig) => {
    const state: StencilState = {
      front: { compare: 'always', pass: 'increment-wrap' },
      back: { compare: 'always', pass: 'decrement-wrap' },
    };
    await expectStencil(rig, stencilled(rig, state), 5, 6, 'a front face');
    await expectStencil(rig, stencilled(rig, state, CLOCKWISE), 5, 4, 'a back face');
  }),

  fields('StencilState', ['readMask', 'writeMask'], async (rig) => {
    const state = { ...bothFaces({ compare: 'equal', pass: 'invert' }), readMask: 0x0f, writeMask: 0x03 };
    await expectStencil(rig, stencilled(rig, state), 0x39, 0x3a, 'a masked test and inversion');
  }),
];

import { deflateSync } from 'node:zlib';
import fc from 'fast-check';
import { PNG } from 'pngjs';
import { decodePng } from '../../src/textures/decode-png';
import { stripMetadata } from '../../src/textures/strip-metadata';
import * as files from '../conformance/image-files';

/** Each colour type of the PNG specification, with its channels and the depths that it allows. */
const COLOR_TYPES = [[0, 1, [1, 2, 4, 8, 16]], [2, 3, [8, 16]], [3, 1, [1, 2, 4, 8]], [4, 2, [8, 16]], [6, 4, [8, 16]]];
const FORMS = COLOR_TYPES.flatMap(([type, channels, depths]) => depths.map((depth) => [type, depth, channels]));

/** The pass, from 1 to 7, that holds each texel of an 8×8 block of an interlaced image. */
const ADAM7 = ['16462646', '77777777', '56565656', '77777777', '36463646', '77777777', '56565656', '77777777'];

const range = (length) => Array.from({ length }, (_, index) => index);

/** How many texels each stored row has. */
function rowWidths(width, height, interlaced) {
  if (!interlaced) return Array(height).fill(width);
  const inPass = (pass, y) => range(width).filter((x) => ADAM7[y % 8][x % 8] === pass).length;
  return [...'1234567'].flatMap((pass) => range(height).map((y) => inPass(pass, y))).filter(Boolean);
}

/** Checksums are left as zeros. */
function pngFile({ width, height, type, depth, interlaced = false }, rows, chunks = []) {
  const word = (value) => Buffer.from(new Uint32Array([value]).buffer).reverse();
  const header = Buffer.concat([word(width), word(height), Buffer.from([depth, type, 0, 0, +interlaced])]);
  const data = deflateSync(Buffer.from(rows));
  const all = [['IHDR', header], ...chunks, ['IDAT', data.subarray(0, 3)], ['IDAT', data.subarray(3)], ['IEND', []]];
  const encoded = all.flatMap(([name, body]) => [word(body.length), Buffer.from(name), Buffer.from(body), word(0)]);
  return Buffer.concat([Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'), ...encoded]);
}

describe('the PNG decoder', () => {
  test.each(FORMS)('agrees with pngjs on colour type %i at %i bits', (type, depth, channels) => {
    const side = fc.integer({ min: 1, max: 19 });
    const noise = fc.infiniteStream(fc.noBias(fc.nat(255)));
    fc.assert(fc.property(side, side, fc.boolean(), noise, (width, height, interlaced, stream) => {
      const take = (count) => range(count).map(() => stream.next().value);
      const rows = rowWidths(width, height, interlaced).flatMap((texels) =>
        [take(1)[0] % 5, ...take(Math.ceil((texels * channels * depth) / 8))]);
      const chunks = type === 3 ? [['PLTE', take(3 << depth)], ['tRNS', take(1 << (depth - 1))]] : [];
      const file = pngFile({ width, height, type, depth, interlaced }, rows, chunks);
      const samples = [...PNG.sync.read(file, { checkCRC: false, skipRescale: depth === 16 }).data];
      expect([...decodePng(file).data]).toEqual(depth === 16 ? samples.map((sample) => sample >> 8) : samples);
    }), { numRuns: 25 });
  });

  test('a transparent colour keeps its bytes, and must match in all 16 bits', () => {
    const key = [200, 1, 100, 2, 50, 3];
    const file = pngFile({ width: 2, height: 1, type: 2, depth: 16 }, [0, ...key, ...key.with(5, 4)], [['tRNS', key]]);
    expect([...decodePng(file).data]).toEqual([200, 100, 50, 0, 200, 100, 50, 255]);
  });

  test('refuses image data that ends early', () => {
    expect(() => decodePng(pngFile({ width: 2, height: 2, type: 0, depth: 8 }, [0, 1, 2, 0, 3]))).toThrow(/ends early/);
  });
});

describe('stripping metadata', () => {
  const text = (parts) => Buffer.concat(parts).toString('latin1');
  const FILES = Object.entries(files).filter(([name]) => /_(PNG|JPEG|WEBP|AVIF)$/.test(name));

  test.each([['PROFILED_PNG', 'iCCP'], ['PROFILED_JPEG', 'ICC_PROFILE'], ['LOSSLESS_WEBP', 'ICCP']])(
    'takes the profile out of %s',
    (name, label) => {
      expect(text([files[name]])).toContain(label);
      expect(text(stripMetadata(files[name]).parts)).not.toContain(label);
    },
  );

  test("an AVIF's code points become those of sRGB, and its matrix stays", () => {
    expect(text([files.OPAQUE_AVIF])).toContain('nclx\0\x0c\0\x08\0\x06');
    expect(text(stripMetadata(files.OPAQUE_AVIF).parts)).toContain('nclx\0\x01\0\x0d\0\x06');
  });

  test.each(FILES)('%s, cut or damaged at any byte, is left unchanged and causes no error', (_, whole) => {
    for (const at of range(whole.length)) {
      for (const file of [whole.slice(0, at), whole.with(at, 0), whole.with(at, 255)]) {
        const before = Buffer.from(file);
        stripMetadata(file);
        expect(before.equals(file)).toBe(true);
      }
    }
  });
});

const LARGEST_HALF = 65504;

const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

/** The bits of the nearest finite half float. */
export function toHalf(value: number): number {
  // The factor moves a float's exponent to a half's bias, subnormals included.
  float[0] = Math.min(Math.abs(value), LARGEST_HALF) * 2 ** -112;
  return (value < 0 ? 0x8000 : 0) | ((bits[0] + 0x1000) >> 13);
}

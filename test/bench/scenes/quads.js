import { SIZE, palette, seededRandom } from './setting.js';

/**
 * Textured squares in screen space, drawn in order. Quad `i` shows texture `i % textures.length`.
 * @typedef {object} Quads
 * @property {number} count
 * @property {number} side Of each quad and each texture, in pixels.
 * @property {Uint8Array[]} textures sRGB RGBA.
 * @property {Float32Array} corners The top left of each, on whole pixels so that edge smoothing plays no part.
 * @property {(frame: number) => void} advance
 */

const SIDE = 2;
const SHADES = [255, 220, 190, 160];

/** @returns {Quads} */
export function quads(count) {
  const random = seededRandom();
  const homes = Float32Array.from({ length: 2 * count }, () => 8 + random() * (SIZE - 18));
  const corners = new Float32Array(2 * count);
  const texels = (color) => SHADES.flatMap((shade) => [...color.map((channel) => channel * shade), 255]);

  function advance(frame) {
    for (let i = 0; i < corners.length; i++) corners[i] = Math.round(homes[i] + 8 * Math.sin(i + frame / 8));
  }

  advance(0);
  return { count, side: SIDE, textures: palette(8).map((color) => Uint8Array.from(texels(color))), corners, advance };
}

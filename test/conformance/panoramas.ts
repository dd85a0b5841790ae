/** Environments that are made from functions, and their diffuse light by brute force. */
export type Triple = [number, number, number];

export interface PanoramaImage {
  readonly width: number;
  readonly height: number;
  readonly data: Float32Array;
}

/** Visits each pixel with its direction and its solid angle. */
function forEachPixel(width: number, height: number, visit: (way: Triple, area: number, at: number) => void): void {
  const { sin, cos, PI } = Math;
  for (let y = 0; y < height; y++) {
    const down = (PI * (y + 0.5)) / height;
    const area = ((2 * PI) / width) * (cos((PI * y) / height) - cos((PI * (y + 1)) / height));
    for (let x = 0; x < width; x++) {
      const around = 2 * PI * ((x + 0.5) / width - 0.5);
      visit([sin(down) * cos(around), cos(down), sin(down) * sin(around)], area, 3 * (y * width + x));
    }
  }
}

/** An image whose light is a function of direction. */
export function panorama(lightFrom: (way: Triple) => number[], width = 256, height = width / 2): PanoramaImage {
  const data = new Float32Array(3 * width * height);
  forEachPixel(width, height, (way, _, at) => data.set(lightFrom(way), at));
  return { width, height, data };
}

/** A dim room with round lamps of this radius in radians, each of which gives this much light to what faces it. */
export function room(lamps: readonly Triple[], radius: number, light: Triple): (way: Triple) => number[] {
  const units = lamps.map((lamp) => lamp.map((part) => part / Math.hypot(...lamp)));
  const edge = Math.cos(radius);
  return ([x, y, z]) => {
    const isLamp = units.some((lamp) => lamp[0] * x + lamp[1] * y + lamp[2] * z > edge);
    return isLamp ? light.map((part) => part / radius ** 2) : [0.1 + 0.03 * y, 0.1, 0.1 + 0.03 * x];
  };
}

/** Gives what white paint reflects for a unit normal, as a sum over every pixel. */
export function diffuseLightOf({ width, height, data }: PanoramaImage): (normal: Triple) => Triple {
  const ways = new Float64Array(data.length);
  forEachPixel(width, height, (way, area, at) => ways.set(way.map((part) => (part * area) / Math.PI), at));
  return ([x, y, z]) => {
    let red = 0, green = 0, blue = 0;
    for (let at = 0; at < ways.length; at += 3) {
      const weight = x * ways[at] + y * ways[at + 1] + z * ways[at + 2];
      if (weight <= 0) continue;
      red += weight * data[at];
      green += weight * data[at + 1];
      blue += weight * data[at + 2];
    }
    return [red, green, blue];
  };
}

import { Texture } from 'diptych';
import { seededRandom } from './random';

function paint(size: number, draw: (context: CanvasRenderingContext2D) => void): Texture {
  const source = Object.assign(document.createElement('canvas'), { width: size, height: size });
  draw(source.getContext('2d', { willReadFrequently: true })!);
  return new Texture({ source });
}

/** White that fades from the middle to nothing at the rim. */
export function softDisc(): Texture {
  return paint(128, (context) => {
    const gradient = context.createRadialGradient(64, 64, 0, 64, 64, 63);
    for (let i = 0; i <= 16; i++) gradient.addColorStop(i / 16, `rgb(255 255 255 / ${(1 - (i / 16) ** 2) ** 3})`);
    context.fillStyle = gradient;
    context.fillRect(0, 0, 128, 128);
  });
}

export function terrazzo(): Texture {
  const random = seededRandom(7);
  const chips = ['#d9825f', '#5f9c94', '#c9b99f', '#f7f1e6', '#3d4852', '#dcb775', '#c9b99f'];
  return paint(512, (context) => {
    context.fillStyle = '#e4d9c7';
    context.fillRect(0, 0, 512, 512);
    for (let i = 0; i < 1400; i++) {
      const [x, y, radius] = [512 * random(), 512 * random(), 1.2 + 7 * random() ** 5];
      context.fillStyle = chips[i % chips.length];
      context.beginPath();
      for (let angle = random(); angle < 6; angle += 0.7 + random()) {
        context.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
      }
      context.fill();
    }
  });
}

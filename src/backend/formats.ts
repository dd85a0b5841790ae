/** Facts about texture formats, which follow from their names. */
import type { PlainFormat, TextureFormat } from './resources';

export function isPlain(format: TextureFormat): format is PlainFormat {
  return format.startsWith('r');
}

/** The memory that a texel takes. Compressed formats have 16 bytes to a block of 16 texels. */
export function texelBytes(format: TextureFormat): number {
  if (format.startsWith('depth')) return format === 'depth32float-stencil8' ? 8 : 4;
  if (!isPlain(format)) return 1;
  const channels = format.startsWith('rgba') ? 4 : format.startsWith('rg') ? 2 : 1;
  return channels * (format.includes('32') ? 4 : format.includes('16') ? 2 : 1);
}

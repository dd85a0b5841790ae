/** Moves pixels to and from textures. */
import type { ImageSource, Pixels, ReadRegion, TextureRegion } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import { TEXTURE_FORMATS } from './enums';
import type { Fences } from './fences';
import { bindFramebuffer } from './framebuffers';
import { writeImage } from './images';
import type { DriverTexture } from './textures';
import { imageTarget, isLayered } from './textures';

export function writeTexture(
  gl: WebGL2RenderingContext,
  texture: DriverTexture,
  source: Pixels | ImageSource,
  region: TextureRegion,
): void {
  if (!('data' in source)) {
    writeImage(gl, texture, source, region);
    return;
  }
  const { width, height, layers = 1, x = 0, y = 0, mip = 0, layer = 0 } = region;
  const { sourceX = 0, sourceY = 0, sourceLayer = 0 } = region;
  const [storage, channels, type] = TEXTURE_FORMATS[texture.descriptor.format];
  const target = imageTarget(gl, texture, layer);
  const layered = isLayered(gl, target);
  gl.bindTexture(texture.target, texture.raw);
  gl.pixelStorei(gl.UNPACK_ROW_LENGTH, source.width);
  gl.pixelStorei(gl.UNPACK_IMAGE_HEIGHT, source.height);
  gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, sourceX);
  gl.pixelStorei(gl.UNPACK_SKIP_ROWS, sourceY);
  gl.pixelStorei(gl.UNPACK_SKIP_IMAGES, sourceLayer);

  if (channels && type) {
    if (layered) gl.texSubImage3D(target, mip, x, y, layer, width, height, layers, channels, type, source.data);
    else gl.texSubImage2D(target, mip, x, y, width, height, channels, type, source.data);
  } else if (layered) {
    gl.compressedTexSubImage3D(target, mip, x, y, layer, width, height, 1, storage, source.data);
  } else {
    gl.compressedTexSubImage2D(target, mip, x, y, width, height, storage, source.data);
  }
}

/** Reads through a buffer, so that the page doesn't stall while the GPU catches up. */
export async function readPixels(
  gl: WebGL2RenderingContext,
  texture: DriverTexture,
  region: ReadRegion | undefined,
  fences: Fences,
  running: () => boolean,
): Promise<Pixels> {
  if (running()) {
    const { width, height, x = 0, y = 0, mip, layer }: ReadRegion = region ?? texture.descriptor;
    const [DataArray, channels, type] = readFormat(gl, texture);
    const data = new DataArray(width * height * 4);
    const buffer = gl.createBuffer();
    bindFramebuffer(gl, gl.READ_FRAMEBUFFER, [{ target: texture, mip, layer }]);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.bufferData(gl.PIXEL_PACK_BUFFER, data.byteLength, gl.STREAM_READ);
    gl.readPixels(x, y, width, height, channels, type, 0);
    // Left bound, it would make the page's own `readPixels` on this context fail.
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    await fences.workDone();
    if (running()) {
      gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
      gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, data);
    }
    // A buffer from before a loss is gone already, and a restored context would call deleting it an error.
    if (gl.isBuffer(buffer)) gl.deleteBuffer(buffer);
    if (running()) return { width, height, data };
  }
  throw new DiptychError('device-lost', 'The context was lost before its pixels were read.');
}

/** The one way of reading each kind of format that GL guarantees. */
function readFormat(gl: WebGL2RenderingContext, { descriptor: { format } }: DriverTexture) {
  if (format.endsWith('float')) return [Float32Array, gl.RGBA, gl.FLOAT] as const;
  if (format.endsWith('uint')) return [Uint32Array, gl.RGBA_INTEGER, gl.UNSIGNED_INT] as const;
  return [Uint8Array, gl.RGBA, gl.UNSIGNED_BYTE] as const;
}

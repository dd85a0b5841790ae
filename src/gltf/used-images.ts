import type { GLTF } from '@gltf-transform/core';
import { textureUses } from './materials';
import { parse } from './parse';

/** Stands for an image that is not read. glTF Transform would decode its data URI, or copy its buffer view. */
const UNREAD: GLTF.IImage = { uri: 'unread' };

/**
 * Keeps the images that a material shows, and gives their URIs. The materials are parsed by themselves and asked, so
 * that the answer can't differ from what they later use, whichever extensions they have.
 */
export async function keepUsedImages(json: GLTF.IGLTF): Promise<string[]> {
  const { asset, extensionsUsed, images = [], materials, samplers, textures } = json;
  if (images.every(({ bufferView }) => bufferView !== undefined)) return [];

  const part = { asset, extensionsUsed, materials, samplers, textures, images: images.map(() => UNREAD) };
  const root = (await parse(part, {})).getRoot();
  const shown = new Set(root.listMaterials().flatMap((material) => textureUses(material).map(([, image]) => image)));
  json.images = root.listTextures().map((image, index) => (shown.has(image) ? images[index] : UNREAD));
  return json.images.flatMap((image) => (image !== UNREAD && image.bufferView === undefined && image.uri) || []);
}

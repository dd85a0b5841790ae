import type { GLTF } from '@gltf-transform/core';
import { extensionOf, EXTENSIONS, KHRONOS_MESHOPT, MESHOPT } from './extensions';

/** In order of preference. KTX2 stays compressed on the GPU. */
const IMAGE_EXTENSIONS = ['KHR_texture_basisu', 'EXT_texture_webp', 'EXT_texture_avif'];

/** Repairs the JSON where exporters commonly get it wrong, or where glTF Transform would misread it. */
export function repair(json: GLTF.IGLTF, parents: readonly (number | undefined)[]): void {
  json.asset.version = '2.0';
  json.nodes ??= [];
  // glTF Transform reads only the extensions that a file declares, and exporters forget some.
  json.extensionsUsed = EXTENSIONS.map((extension) => extension.EXTENSION_NAME);
  json.extensionsRequired = undefined;
  for (const view of json.bufferViews ?? []) {
    view.byteStride ||= undefined;
    if (view.extensions) view.extensions[MESHOPT] ??= view.extensions[KHRONOS_MESHOPT];
  }
  // Left out, these would be taken from the accessor itself.
  for (const { sparse } of json.accessors ?? []) {
    if (sparse) for (const part of [sparse.indices, sparse.values]) part.byteOffset ??= 0;
  }
  for (const texture of json.textures ?? []) {
    const sources = IMAGE_EXTENSIONS.map((name) => extensionOf<GLTF.ITexture>(texture, name)?.source);
    texture.source = sources.find((source) => source !== undefined) ?? texture.source;
    texture.extensions = undefined;
  }
  dropEmptyTextures(json);

  // A file with no scene still shows its nodes, and a scene that lists children beside their parents shows each once.
  if (!json.scenes?.length) json.scenes = [{ nodes: [...json.nodes.keys()] }];
  for (const scene of json.scenes) {
    const listed = new Set(scene.nodes);
    scene.nodes = [...listed].filter((node) => {
      let above = parents[node];
      while (above !== undefined && !listed.has(above)) above = parents[above];
      return above === undefined;
    });
  }
}

/** A texture has no image if only an ignored extension gives it one. glTF Transform fails on a reference to it. */
function dropEmptyTextures({ materials = [], textures = [] }: GLTF.IGLTF): void {
  for (const material of materials) {
    const extensions = EXTENSIONS.map(({ EXTENSION_NAME }) => extensionOf(material, EXTENSION_NAME));
    const holders = [material, material.pbrMetallicRoughness, ...extensions].filter(Boolean);
    for (const holder of holders as Record<string, GLTF.ITextureInfo | undefined>[]) {
      // glTF and all its extensions end the name of a reference to a texture in this way.
      for (const name of Object.keys(holder).filter((key) => key.endsWith('Texture'))) {
        if (textures[holder[name]!.index]?.source === undefined) holder[name] = undefined;
      }
    }
  }
}

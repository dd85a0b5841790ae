import { BufferImageSource, Container, Sprite, Texture, autoDetectRenderer } from 'pixi.js';
import { SIZE } from '../scenes/setting.js';

export async function startRenderer({ container, api }) {
  const preference = api === 'webgpu' ? 'webgpu' : 'webgl';
  const renderer = await autoDetectRenderer({ preference, width: SIZE, height: SIZE, antialias: false });
  container.append(renderer.canvas);
  return renderer;
}

export function imageSource(resource, width, height) {
  return new BufferImageSource({ resource, width, height, format: 'rgba8unorm', scaleMode: 'nearest' });
}

export async function quads({ count, side, textures, corners }, host) {
  const renderer = await startRenderer(host);
  const images = textures.map((texels) => new Texture({ source: imageSource(texels, side, side) }));
  const stage = new Container();
  const sprites = Array.from({ length: count }, (_, i) => stage.addChild(new Sprite(images[i % images.length])));
  return () => {
    for (let i = 0; i < count; i++) sprites[i].position.set(corners[2 * i], corners[2 * i + 1]);
    renderer.render(stage);
  };
}

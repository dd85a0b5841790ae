import { Container, Particle, ParticleContainer, Rectangle, Texture } from 'pixi.js';
import { imageSource, startRenderer } from './pixi.js';

/** Particles must share one image, so the textures are stacked into an atlas. */
export async function quads({ count, side, textures, corners }, host) {
  const renderer = await startRenderer(host);
  const source = imageSource(Uint8Array.from(textures.flatMap((texels) => [...texels])), side, side * textures.length);
  const images = textures.map((_, i) => new Texture({ source, frame: new Rectangle(0, i * side, side, side) }));
  const particles = Array.from({ length: count }, (_, i) => new Particle(images[i % images.length]));
  const stage = new Container();
  stage.addChild(new ParticleContainer({ dynamicProperties: { position: true } })).addParticle(...particles);
  return () => {
    for (let i = 0; i < count; i++) {
      particles[i].x = corners[2 * i];
      particles[i].y = corners[2 * i + 1];
    }
    renderer.render(stage);
  };
}

/** Things to build scenes from. Places are in CSS pixels from the picture's top left, with z towards the viewer. */
import {
  OrthographicCamera,
  Primitive,
  Scene,
  Texture,
  UnlitMaterial,
  quad,
  type Color,
  type Material,
  type Mesh,
  type Renderer,
} from 'diptych';
import type { ConformanceScene } from './scene';

type Position = [x: number, y: number, z: number];

/** The point in the world that a `pixelCamera` shows at a pixel. */
export function at(x: number, y: number, z = 0): Position {
  return [x, -y, z];
}

/** Shows one unit as one CSS pixel in a view of this size, and everything from z = −100 to 100. */
export function pixelCamera(width = 64, height = 64): OrthographicCamera {
  return new OrthographicCamera({ height, near: 0, far: 200, position: at(width / 2, height / 2, 100) });
}

/** A scene's `build`, for a black scene that `fill` fills once and a `pixelCamera` shows. */
export function still(fill: (scene: Scene, renderer: Renderer) => unknown): ConformanceScene['build'] {
  return async (renderer) => {
    const scene = new Scene({ background: '#000000' });
    const camera = pixelCamera(renderer.size.width, renderer.size.height);
    await fill(scene, renderer);
    return () => renderer.render(scene, camera);
  };
}

/** As `still`, where `fill` returns the immediate calls to make before each frame. */
export function everyFrame(fill: (scene: Scene, renderer: Renderer) => () => void): ConformanceScene['build'] {
  return (renderer) => {
    const scene = new Scene({ background: '#000000' });
    const camera = pixelCamera(renderer.size.width, renderer.size.height);
    const call = fill(scene, renderer);
    return () => {
      call();
      renderer.render(scene, camera);
    };
  };
}

export function unlit(color: Color, options?: ConstructorParameters<typeof UnlitMaterial>[0]): UnlitMaterial {
  return new UnlitMaterial({ color, ...options });
}

/** A square centred on a place. A hex colour stands for an unlit material, and `mesh` replaces the unit quad. */
export function tile(look: Material | string, position: Position, size = 12, mesh: Mesh = quad()): Primitive {
  const material = typeof look === 'string' ? unlit(look) : look;
  return new Primitive(mesh, { material, position, scale: [size, size, size] });
}

/** A 2×2 image: red and green above blue and yellow. */
export function cornerImage(): { width: number; height: number; data: Uint8ClampedArray<ArrayBuffer> } {
  const data = new Uint8ClampedArray([255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 0, 255]);
  return { width: 2, height: 2, data };
}

/** `cornerImage`, unfiltered. */
export function cornerTexture(options?: ConstructorParameters<typeof Texture>[0]): Texture {
  return new Texture({ ...cornerImage(), filter: 'nearest', ...options });
}

/** A texture of one row of RGBA texels, unfiltered. */
export function stripTexture(texels: number[][], options?: ConstructorParameters<typeof Texture>[0]): Texture {
  return new Texture({ width: texels.length, height: 1, data: texels.flat(), filter: 'nearest', ...options });
}

/** Marks a scene as one that only a browser can draw. */
export function onPage(scene: ConformanceScene): ConformanceScene {
  return { ...scene, needsPage: true };
}

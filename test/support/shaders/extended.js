/** Draws with all that a custom material can add to a built-in one, for the tests that check the shaders. */
import {
  DataTexture, DirectionalLight, Mesh, PerspectiveCamera, PhysicalMaterial, Primitive, Scene, Shadow, defineMaterial,
} from 'diptych';

const POSITIONS = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const SIZES = { float: 1, vec2: 2, vec3: 3, vec4: 4 };

/** A triangle that has every attribute that a source reads. */
export function meshFor({ attributes = {} }) {
  const arrays = Object.entries(attributes).map(([name, type]) => [name, new Float32Array(3 * SIZES[type])]);
  return new Mesh({ positions: POSITIONS, attributes: Object.fromEntries(arrays) });
}

/** `translateFile` gives the source at a path. */
export async function drawExtended(renderer, translateFile) {
  const scene = new Scene();
  scene.add(new DirectionalLight({ shadow: new Shadow({ size: 64, cascades: 1 }) }));
  const floats = (size) => new DataTexture({ format: 'r32float', width: 1, ...size });
  const kinds = { flat: floats(), stack: floats({ layers: 2 }), volume: floats({ depth: 2 }) };
  for (const name of ['heat', 'kinds', 'pinned', 'toon', 'water']) {
    const source = await translateFile(`test/conformance/scenes/shaders/${name}.wgsl`);
    const Extended = defineMaterial({ ...source, base: PhysicalMaterial, lit: name !== 'heat' });
    const material = new Extended({ transmission: 0.5, textures: name === 'kinds' ? kinds : {} });
    scene.add(new Primitive(meshFor(source), { material }));
  }
  renderer.render(scene, new PerspectiveCamera({ position: [0, 0, 5] }));
}

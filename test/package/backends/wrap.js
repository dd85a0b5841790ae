import { DiptychError } from 'diptych/backend';
import { webgl2 } from 'diptych/webgl2';

const METHODS = [
  'createBuffer', 'writeBuffer', 'createTexture', 'writeTexture', 'createPipeline', 'createBindings',
  'createSurface', 'release', 'submit', 'readPixels', 'finish', 'dispose',
];

/** A backend of the public interface alone, which forwards to WebGL2 all that `changes` leaves alone. */
export function wrap(name, changes) {
  return {
    name,
    async create(options) {
      if (!globalThis.WebGL2RenderingContext) throw new DiptychError('no-webgl2', `${name} needs WebGL2.`);
      const inner = await webgl2.create(options);
      const { shaderLanguage, gpuName, limits, copiesToSurfaces, lost } = inner;
      const forwarded = Object.fromEntries(METHODS.map((method) => [method, (...args) => inner[method](...args)]));
      return { shaderLanguage, gpuName, limits, copiesToSurfaces, lost, ...forwarded, ...changes(forwarded) };
    },
  };
}

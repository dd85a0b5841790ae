import { DiptychError } from '../backend/error';
import type { Mesh } from '../geometry/mesh';
import type { DeviceTexture, Gpu } from '../gpu/gpu';

/** Every device has 256 layers of this width. Short layers keep the last from being mostly empty. */
const WIDTH = 2048;
const LAYER_HEIGHT = 256;
const MAX_LAYERS = 256;

/** A mesh's morph targets on a device, shared by its poses: a texel for each offset, by target and then vertex. */
export class MorphCopy {
  /** Set by `refresh`. */
  texture!: DeviceTexture;
  /** Texels for each vertex of a target: its position, then its normal and tangent if any target has them. */
  stride = 1;
  readonly #gpu: Gpu;
  /** As it was last uploaded. Only an update that may change the targets gives the mesh a new one. */
  #geometry: Mesh['geometry'] | undefined;

  constructor(gpu: Gpu) {
    this.#gpu = gpu;
  }

  refresh(mesh: Mesh): void {
    if (mesh.geometry === this.#geometry) return;
    const { vertexCount } = mesh;
    const targets = mesh.geometry.morphTargets!;
    const stride = targets.some(({ tangents }) => tangents) ? 3 : targets.some(({ normals }) => normals) ? 2 : 1;
    const texels = Math.max(targets.length * vertexCount * stride, 1);
    const width = Math.min(texels, WIDTH);
    const height = Math.min(Math.ceil(texels / width), LAYER_HEIGHT);
    const layers = Math.ceil(texels / (width * height));
    if (layers > MAX_LAYERS) {
      const message = `${mesh} has ${texels} morph offsets, over the limit of ${WIDTH * LAYER_HEIGHT * MAX_LAYERS}.`;
      throw new DiptychError('too-large', `${message} Split it up.`, { subject: mesh });
    }

    const layerLength = 4 * width * height;
    const data = new Float32Array(layers * layerLength);
    targets.forEach(({ positions, normals, tangents }, target) => {
      [positions, normals, tangents].forEach((offsets, part) => {
        for (let vertex = 0; offsets && vertex < vertexCount; vertex++) {
          const at = 4 * ((target * vertexCount + vertex) * stride + part);
          for (let axis = 0; axis < 3; axis++) data[at + axis] = offsets[3 * vertex + axis];
        }
      });
    });

    this.release();
    const label = `${mesh} morph targets`;
    const size = { dimension: '2d-array', width, height, layers } as const;
    this.texture = this.#gpu.createTexture({ label, format: 'rgba32float', ...size }, mesh);
    for (let layer = 0; layer < layers; layer++) {
      const pixels = { width, height, data: data.subarray(layer * layerLength, (layer + 1) * layerLength) };
      this.#gpu.writeTexture(this.texture, pixels, { width, height, layer });
    }
    this.stride = stride;
    this.#geometry = mesh.geometry;
  }

  release(): void {
    this.#gpu.release(this.texture?.handle);
  }
}

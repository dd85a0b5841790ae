import * as mat4 from 'gl-matrix/esm/mat4.js';
import { FAR, NEAR, SIZE } from '../scenes/setting.js';

// The least that draws each main scene through the raw API: no scene graph, no culling, no checks, and diffuse light
// alone. This file prepares the arrays, and one file for each API sends them.

async function open({ container, api }) {
  const canvas = container.appendChild(Object.assign(document.createElement('canvas'), { width: SIZE, height: SIZE }));
  return { canvas, driver: await (api === 'webgpu' ? import('./floor/webgpu.js') : import('./floor/webgl2.js')) };
}

/** Each run of nodes with one mesh is one instanced draw. */
function findRuns({ nodes, meshes }) {
  const runs = [];
  nodes.forEach(({ mesh }, first) => {
    if (runs.at(-1)?.mesh === meshes[mesh]) runs.at(-1).count++;
    else runs.push({ mesh: meshes[mesh], first, count: 1 });
  });
  return runs;
}

/** Returns a function that copies `from` into `to`, far to near. A key is a depth above a node's number. */
function depthSorter(from, to, count) {
  const keys = new Uint32Array(count);
  const { positions } = from;
  return (view) => {
    for (let i = 0; i < count; i++) {
      const z = view[2] * positions[3 * i] + view[6] * positions[3 * i + 1] + view[10] * positions[3 * i + 2];
      keys[i] = ((0xffff * (1 + (z + view[14]) / FAR)) << 16) | i;
    }
    keys.sort();
    for (let i = 0; i < count; i++) {
      const node = keys[i] & 0xffff;
      for (let k = 0; k < 3; k++) to.positions[3 * i + k] = positions[3 * node + k];
      for (let k = 0; k < 4; k++) to.rotations[4 * i + k] = from.rotations[4 * node + k];
      for (let k = 0; k < 4; k++) to.colors[4 * i + k] = from.colors[4 * node + k];
    }
  };
}

export async function primitives(world, host) {
  const { canvas, driver } = await open(host);
  const { nodes, materials, positions, rotations, camera } = world;
  const colors = new Float32Array(4 * nodes.length);
  nodes.forEach(({ material }, i) => colors.set([...materials[material].color, materials[material].opacity], 4 * i));
  const blend = materials[0].opacity < 1;
  const given = { positions, rotations, colors };
  const sent = blend ? structuredClone(given) : given;
  const sort = blend ? depthSorter(given, sent, nodes.length) : undefined;
  const changing = blend ? 3 : world.moved.length ? 2 : 0;
  const streams = [[sent.positions, 3], [sent.rotations, 4], [sent.colors, 4]]
    .map(([data, size], i) => ({ data, size, changes: i < changing }));
  const draw = await driver.meshes(canvas, { runs: findRuns(world), streams, blend });

  const perspective = host.api === 'webgpu' ? mat4.perspectiveZO : mat4.perspectiveNO;
  const projection = perspective(mat4.create(), (camera.fov * Math.PI) / 180, 1, NEAR, FAR);
  const [view, viewProjection, up] = [mat4.create(), mat4.create(), [0, 1, 0]];
  return () => {
    mat4.lookAt(view, camera.position, camera.target, up);
    sort?.(view);
    draw(mat4.multiply(viewProjection, projection, view));
  };
}

export const instances = primitives;

/** Four vertices a quad: instancing so small a mesh saves CPU time, but costs the rasteriser several times as much. */
export async function quads({ count, side, textures, corners }, host) {
  const { canvas, driver } = await open(host);
  const positions = new Float32Array(8 * count);
  const texels = new Float32Array(12 * count);
  const indices = new Uint32Array(6 * count);
  for (let i = 0; i < count; i++) {
    const layer = i % textures.length;
    texels.set([0, 0, layer, side, 0, layer, 0, side, layer, side, side, layer], 12 * i);
    indices.set([0, 1, 2, 2, 1, 3].map((corner) => 4 * i + corner), 6 * i);
  }
  const image = { side, layers: textures.length, data: Uint8Array.from(textures.flatMap((layer) => [...layer])) };
  const draw = await driver.quads(canvas, { positions, texels, indices, image });
  return () => {
    for (let i = 0, at = 0; i < count; i++, at += 8) {
      positions[at] = positions[at + 4] = corners[2 * i];
      positions[at + 1] = positions[at + 3] = corners[2 * i + 1];
      positions[at + 2] = positions[at + 6] = corners[2 * i] + side;
      positions[at + 5] = positions[at + 7] = corners[2 * i + 1] + side;
    }
    draw();
  };
}

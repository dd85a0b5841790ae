import { AMBIENT_LEVEL, SIZE, SUN_DIRECTION, SUN_LEVEL } from '../../scenes/setting.js';

const MESH_VERTEX = `
layout(location = 0) in vec3 point;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 position;
layout(location = 3) in vec4 rotation;
layout(location = 4) in vec4 color;
uniform mat4 viewProjection;
out vec4 shade;
vec3 turn(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }
void main() {
  float light = ${AMBIENT_LEVEL} + ${SUN_LEVEL} * max(0.0, -dot(turn(normal), vec3(${SUN_DIRECTION})));
  shade = vec4(pow(color.rgb * light, vec3(1.0 / 2.2)), color.a);
  gl_Position = viewProjection * vec4(position + turn(point), 1);
}`;
const MESH_FRAGMENT = 'in vec4 shade; out vec4 result; void main() { result = shade; }';

const QUAD_VERTEX = `
layout(location = 0) in vec2 pixel;
layout(location = 1) in vec3 corner;
out vec3 texel;
void main() {
  texel = corner;
  gl_Position = vec4(pixel * vec2(2, -2) / ${SIZE}.0 + vec2(-1, 1), 0, 1);
}`;
const QUAD_FRAGMENT = `
uniform highp sampler2DArray image;
in vec3 texel;
out vec4 result;
void main() { result = texelFetch(image, ivec3(texel.xy, round(texel.z)), 0); }`;

function start(canvas, vertex, fragment, blend) {
  const gl = canvas.getContext('webgl2', { antialias: false, alpha: false });
  const program = gl.createProgram();
  for (const [stage, source] of [[gl.VERTEX_SHADER, vertex], [gl.FRAGMENT_SHADER, fragment]]) {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.clearColor(0, 0, 0, 1);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  if (blend) gl.enable(gl.BLEND);
  return { gl, program };
}

function upload(gl, data, target = gl.ARRAY_BUFFER, usage = gl.STATIC_DRAW) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, usage);
  return buffer;
}

function attach(gl, location, buffer, size, first = 0) {
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.enableVertexAttribArray(location);
  gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 4 * size * first);
}

export function meshes(canvas, { runs, streams, blend }) {
  const { gl, program } = start(canvas, MESH_VERTEX, MESH_FRAGMENT, blend);
  gl.enable(gl.CULL_FACE);
  if (!blend) gl.enable(gl.DEPTH_TEST);
  const camera = gl.getUniformLocation(program, 'viewProjection');
  const buffers = streams.map(({ data }) => upload(gl, data, gl.ARRAY_BUFFER, gl.DYNAMIC_DRAW));
  const arrays = runs.map(({ mesh, first }) => {
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    upload(gl, mesh.indices, gl.ELEMENT_ARRAY_BUFFER);
    attach(gl, 0, upload(gl, mesh.positions), 3);
    attach(gl, 1, upload(gl, mesh.normals), 3);
    streams.forEach(({ size }, i) => {
      attach(gl, 2 + i, buffers[i], size, first);
      gl.vertexAttribDivisor(2 + i, 1);
    });
    return array;
  });
  return (viewProjection) => {
    for (let i = 0; i < streams.length; i++) {
      if (!streams[i].changes) continue;
      gl.bindBuffer(gl.ARRAY_BUFFER, buffers[i]);
      gl.bufferSubData(gl.ARRAY_BUFFER, 0, streams[i].data);
    }
    gl.uniformMatrix4fv(camera, false, viewProjection);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    for (let i = 0; i < runs.length; i++) {
      gl.bindVertexArray(arrays[i]);
      gl.drawElementsInstanced(gl.TRIANGLES, runs[i].mesh.indices.length, gl.UNSIGNED_SHORT, 0, runs[i].count);
    }
  };
}

export function quads(canvas, { positions, texels, indices, image: { side, layers, data } }) {
  const { gl } = start(canvas, QUAD_VERTEX, QUAD_FRAGMENT, true);
  gl.bindTexture(gl.TEXTURE_2D_ARRAY, gl.createTexture());
  gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA8, side, side, layers);
  gl.texSubImage3D(gl.TEXTURE_2D_ARRAY, 0, 0, 0, 0, side, side, layers, gl.RGBA, gl.UNSIGNED_BYTE, data);
  upload(gl, indices, gl.ELEMENT_ARRAY_BUFFER);
  attach(gl, 1, upload(gl, texels), 3);
  attach(gl, 0, upload(gl, positions, gl.ARRAY_BUFFER, gl.DYNAMIC_DRAW), 2);
  return () => {
    gl.bufferSubData(gl.ARRAY_BUFFER, 0, positions);
    gl.clear(gl.COLOR_BUFFER_BIT);
    gl.drawElements(gl.TRIANGLES, indices.length, gl.UNSIGNED_INT, 0);
  };
}

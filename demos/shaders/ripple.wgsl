// Waves roll over a sphere of radius 1, and bands of colour follow their height like contours on a map.
struct Uniforms {
  time: f32,
  height: f32,
  trough: vec3f,
  crest: vec3f,
}

var<uniform> uniforms: Uniforms;

fn wave(direction: vec3f) -> f32 {
  let p = 3.2 * direction;
  let t = uniforms.time;
  return (sin(p.x + t + sin(1.7 * p.y)) + sin(1.3 * p.y - t + sin(1.5 * p.z)) + sin(1.6 * p.z + sin(p.x + t))) / 3.0;
}

fn displace(vertex: Vertex) -> Vertex {
  let up = vertex.normal;
  let level = wave(up);
  let nearby = vec3f(wave(up + vec3f(0.01, 0, 0)), wave(up + vec3f(0, 0.01, 0)), wave(up + vec3f(0, 0, 0.01)));
  let slope = (nearby - level) / 0.01;
  var moved = vertex;
  moved.position += uniforms.height * level * up;
  moved.normal = normalize(up - uniforms.height * (slope - dot(slope, up) * up));
  moved.secondUv.x = 0.5 + 0.5 * level;
  return moved;
}

fn surface(fragment: Fragment, given: Surface) -> Surface {
  let level = fragment.secondUv.x;
  let contour = 1.0 - smoothstep(0.06, 0.14, abs(fract(9.0 * level) - 0.5));
  var glaze = given;
  let band = mix(uniforms.trough, uniforms.crest, smoothstep(0.3, 0.85, floor(9.0 * level + 0.5) / 9.0));
  glaze.color = vec4f(mix(band, vec3f(0.95, 0.62, 0.22), contour), 1.0);
  glaze.metallic = contour;
  glaze.roughness = 0.22;
  return glaze;
}

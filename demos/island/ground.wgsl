// Height and slope choose sand, grass or cliff. Over them go a path from the paint's red, and flowers from its green.
struct Uniforms {
  sand: vec3f,
  grass: vec3f,
  cliff: vec3f,
  path: vec3f,
  petal: vec3f,
}

var<uniform> uniforms: Uniforms;
var paint: texture_2d<f32>;
var paintSampler: sampler;

// A step that is one pixel wide, so that edges are crisp at any distance.
fn above(edge: f32, value: f32) -> f32 {
  return saturate((value - edge) / max(fwidth(value), 1e-5) + 0.5);
}

fn surface(fragment: Fragment, given: Surface) -> Surface {
  let p = fragment.position;
  let wobble = sin(5.0 * p.x + 2.0 * sin(3.0 * p.z)) * sin(5.0 * p.z + 2.0 * sin(2.3 * p.x));
  let painted = textureSample(paint, paintSampler, fragment.uv).rg + 0.06 * wobble;
  let cell = floor(5.0 * p.xz);
  let scatter = sin(vec2f(7.0, 11.0) * cell.x + vec2f(13.0, 5.0) * cell.y + cell.x * cell.y);
  let toFlower = length(fract(5.0 * p.xz) - 0.5 - 0.22 * scatter);

  var color = uniforms.sand * mix(0.8, 1.0, above(0.07, p.y));
  let grass = uniforms.grass * mix(1.0, 0.84, above(0.8, p.y + 0.1 * wobble));
  color = mix(color, grass, above(0.36, p.y + 0.025 * wobble));
  let flower = mix(uniforms.petal, vec3f(1.0), step(0.0, scatter.x * scatter.y));
  color = mix(color, flower, smoothstep(0.0, 0.06, 0.28 * smoothstep(0.1, 0.6, painted.g) - toFlower));
  let strata = mix(0.85, 1.0, above(0.0, sin(16.0 * p.y + wobble)));
  color = mix(color, uniforms.cliff * strata, above(0.36, 1.0 - given.normal.y + 0.02 * wobble));
  color = mix(color, uniforms.path, above(0.5, painted.r));

  var ground = given;
  ground.color = vec4f(color, 1.0);
  return ground;
}

fn shade(fragment: Fragment, given: Surface, light: Light) -> vec3f {
  let lit = smoothstep(0.25, 0.28, dot(given.normal, light.direction)) * smoothstep(0.4, 0.6, light.shadow);
  return given.color.rgb * light.color * lit / 3.14159;
}

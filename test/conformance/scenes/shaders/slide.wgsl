// Its globals are named as the renderer's are, and its uniforms as GLSL forbids, to prove that neither matters.
struct Uniforms {
  input: f32,
  tint1: vec3f,
  steps: i32,
}

var<uniform> uniforms: Uniforms;
var heights: texture_2d<f32>;
var heightsSampler: sampler;

const PI = 0.5;

fn reflected(uv: vec2f) -> f32 {
  return textureSampleLevel(heights, heightsSampler, uv, 0.0).g;
}

fn displace(vertex: Vertex) -> Vertex {
  var moved = vertex;
  moved.position.x += uniforms.input * f32(uniforms.steps) * reflected(vertex.uv);
  return moved;
}

fn surface(fragment: Fragment, surface: Surface) -> Surface {
  var color = surface;
  color.color *= vec4f(uniforms.tint1, 1.0);
  color.roughness = PI;
  // A derivative, which must stay out of the vertex shader.
  color.metallic = 0.0 * fwidth(fragment.uv.x);
  return color;
}

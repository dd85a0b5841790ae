struct Uniforms {
  colors: array<vec4f, 2>,
  width: f32,
}

var<uniform> uniforms: Uniforms;
var picture: texture_2d<f32>;
var pictureSampler: sampler;

fn fill(rect: Rect) -> vec4f {
  let stripe = i32(rect.position.x / uniforms.width) % 2;
  return rect.color * uniforms.colors[stripe] * textureSample(picture, pictureSampler, rect.uv);
}

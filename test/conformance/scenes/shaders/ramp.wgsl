var ramp: texture_2d<f32>;
var rampSampler: sampler;
var volume: texture_3d<f32>;
var volumeSampler: sampler;

fn effect(pixel: Pixel) -> vec4f {
  let red = textureSample(ramp, rampSampler, vec2f(pixel.uv.x, 0.5)).r - 5000.0;
  let green = textureSample(volume, volumeSampler, vec3f(0.5, 0.5, pixel.uv.x)).r;
  return select(pixel.color, vec4f(red, green, 0.0, 1.0), pixel.position.y > 56.0);
}

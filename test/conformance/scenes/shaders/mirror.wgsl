struct Uniforms {
  gain: f32,
  lift: f32,
}

var<uniform> uniforms: Uniforms;
var gel: texture_2d<f32>;
var gelSampler: sampler;

fn effect(pixel: Pixel) -> vec4f {
  let mirrored = sceneColor(vec2f(1.0 - pixel.uv.x, pixel.uv.y));
  let tint = textureSample(gel, gelSampler, pixel.position / pixel.size).rgb;
  return vec4f((mirrored.rgb * uniforms.gain + uniforms.lift) * tint, mirrored.a);
}

struct Uniforms {
  progress: f32,
  edgeColor: vec4f,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var noise: texture_2d<f32>;
@group(0) @binding(2) var noiseSampler: sampler;

fn surface(fragment: Fragment, given: Surface) -> Surface {
  let left = textureSample(noise, noiseSampler, fragment.uv).r - uniforms.progress;
  if (left < 0.0) {
    discard;
  }
  var result = given;
  result.color = select(given.color, uniforms.edgeColor, left < 0.25);
  return result;
}

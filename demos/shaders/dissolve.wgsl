// Burns a surface away wherever a noise texture is below a threshold. Its shadow gets the same holes.
struct Uniforms {
  threshold: f32,
  ember: vec3f,
}

var<uniform> uniforms: Uniforms;
var noise: texture_2d<f32>;
var noiseSampler: sampler;

fn surface(fragment: Fragment, given: Surface) -> Surface {
  let coarse = textureSample(noise, noiseSampler, fragment.uv).r;
  let fine = textureSample(noise, noiseSampler, 5.0 * fragment.uv).g;
  let left = 0.85 * coarse + 0.15 * fine - uniforms.threshold;
  if (left < 0.0) {
    discard;
  }
  var burnt = given;
  burnt.color = vec4f(given.color.rgb * smoothstep(0.0, 0.1, left), 1.0);
  burnt.emissive = uniforms.ember * (1.0 - smoothstep(0.0, 0.035, left));
  burnt.roughness = 0.35;
  return burnt;
}

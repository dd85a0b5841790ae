// Shows one sample of one of the textures, less `base`.
struct Uniforms { kind: i32, at: vec3f, level: f32, base: f32 }
var<uniform> uniforms: Uniforms;
var flat: texture_2d<f32>;
var flatSampler: sampler;
var stack: texture_2d_array<f32>;
var stackSampler: sampler;
var volume: texture_3d<f32>;
var volumeSampler: sampler;

fn surface(fragment: Fragment, given: Surface) -> Surface {
  let at = uniforms.at;
  var texels = array(
    textureSampleLevel(flat, flatSampler, at.xy, uniforms.level),
    textureSampleLevel(stack, stackSampler, at.xy, i32(at.z), uniforms.level),
    textureSampleLevel(volume, volumeSampler, at, uniforms.level),
  );
  var shown = given;
  shown.color = vec4f(max(texels[uniforms.kind].rgb - uniforms.base, vec3f(0.0)), 1.0);
  return shown;
}

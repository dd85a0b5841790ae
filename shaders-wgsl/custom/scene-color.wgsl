// The sums of all that the effect has read: the stored colour with its tone mask's red, and how many texels.
var<private> readSum: vec4f;
var<private> readCount: f32;

// A view's light is stored premultiplied and scaled. This undoes both for the user's effect.
fn my_sceneColor(uv: vec2f) -> vec4f {
  let texel = light_sample(uv);
  readSum += vec4f(texel.rgb, mask_sample(uv).r);
  readCount += 1.0;
  return vec4f(texel.rgb / (max(texel.a, 0.0001) * settings_lightScale()), texel.a);
}

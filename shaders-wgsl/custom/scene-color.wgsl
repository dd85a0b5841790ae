// A view's light is stored premultiplied and scaled. This undoes both for the user's effect.
fn my_sceneColor(uv: vec2f) -> vec4f {
  let texel = light_sample(uv);
  return vec4f(texel.rgb / (max(texel.a, 0.0001) * settings_lightScale()), texel.a);
}

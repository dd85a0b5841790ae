// A view's light is stored premultiplied and scaled. This undoes both for the user's effect.
vec4 my_sceneColor(vec2 uv) {
  vec4 texel = light_sample(uv);
  return vec4(texel.rgb / (max(texel.a, 0.0001) * settings_lightScale()), texel.a);
}

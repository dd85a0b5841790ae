// The sums of all that the effect has read: the stored colour with its tone mask's red, and how many texels.
vec4 readSum = vec4(0.0);
float readCount = 0.0;

// A view's light is stored premultiplied and scaled. This undoes both for the user's effect.
vec4 my_sceneColor(vec2 uv) {
  vec4 texel = light_sample(uv);
  readSum += vec4(texel.rgb, mask_sample(uv).r);
  readCount += 1.0;
  return vec4(texel.rgb / (max(texel.a, 0.0001) * settings_lightScale()), texel.a);
}

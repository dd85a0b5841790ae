// A view's light is stored premultiplied and scaled, and an effect sees it as neither.
vec4 my_sceneColor(vec2 uv) {
  vec4 texel = textureLod(light, uv, 0.0);
  return vec4(texel.rgb / (max(texel.a, 0.0001) * settings.lightScale), texel.a);
}

// The UI works in sRGB, but a user's function sees linear light, as its textures and colour uniforms give.
fn runFill() {
  let given = rect.color.rgb;
  let decoded = select(pow((given + 0.055) / 1.055, vec3f(2.4)), given / 12.92, given < vec3f(0.04045));
  let own = my_fill(my_Rect(rect.uv, rect.position, rect.size, vec4f(decoded, rect.color.a)));
  let shown = saturate(own.rgb);
  let encoded = select(1.055 * pow(shown, vec3f(1.0 / 2.4)) - 0.055, 12.92 * shown, shown < vec3f(0.0031308));
  rect.color = vec4f(encoded, own.a);
}

// The UI works in sRGB, but a user's function sees linear light, as its textures and colour uniforms give.
void runFill() {
  vec3 given = rect.color.rgb;
  vec3 decoded = mix(pow((given + 0.055) / 1.055, vec3(2.4)), given / 12.92, lessThan(given, vec3(0.04045)));
  vec4 own = my_fill(my_Rect(rect.uv, rect.position, rect.size, vec4(decoded, rect.color.a)));
  vec3 shown = clamp(own.rgb, 0.0, 1.0);
  vec3 encoded = mix(1.055 * pow(shown, vec3(1.0 / 2.4)) - 0.055, 12.92 * shown, lessThan(shown, vec3(0.0031308)));
  rect.color = vec4(encoded, own.a);
}

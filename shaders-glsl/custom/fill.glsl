// The UI works in sRGB, but a user's function sees linear light, as its textures and colour uniforms give.
void runFill() {
  vec4 given = vec4(decodeSrgb(rectColor.rgb), rectColor.a);
  vec4 own = my_fill(rectUv, rectPosition, rectSize, given);
  rectColor = vec4(encodeSrgb(clamp(own.rgb, 0.0, 1.0)), own.a);
}

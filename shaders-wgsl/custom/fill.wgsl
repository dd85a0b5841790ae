// The UI works in sRGB, but a user's function sees linear light, as its textures and colour uniforms give.
fn runFill() {
  let given = vec4f(decodeSrgb(rectColor.rgb), rectColor.a);
  let own = my_fill(my_Rect(rectUv, rectPosition, rectSize, given));
  rectColor = vec4f(encodeSrgb(saturate(own.rgb)), own.a);
}

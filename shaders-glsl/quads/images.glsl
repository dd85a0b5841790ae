vec4 sampleSlot(float slot, vec2 uv, vec2 alongX, vec2 alongY) {
  switch (int(slot)) {
    case 0: return textureGrad(image0, uv, alongX, alongY);
    case 1: return textureGrad(image1, uv, alongX, alongY);
    case 2: return textureGrad(image2, uv, alongX, alongY);
    case 3: return textureGrad(image3, uv, alongX, alongY);
    case 4: return textureGrad(image4, uv, alongX, alongY);
    case 5: return textureGrad(image5, uv, alongX, alongY);
    case 6: return textureGrad(image6, uv, alongX, alongY);
    default: return textureGrad(image7, uv, alongX, alongY);
  }
}

// Images are filtered as premultiplied linear light, and the screen blends premultiplied sRGB.
vec4 toBlendSpace(vec4 texel) {
  if (IN_WORLD) { return texel; }
  vec3 rgb = clamp(texel.rgb / max(texel.a, 0.0001), 0.0, 1.0);
  return vec4(encodeSrgb(rgb), 1.0) * texel.a;
}

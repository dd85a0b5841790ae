fn sampleSlot(slot: f32, uv: vec2f, alongX: vec2f, alongY: vec2f) -> vec4f {
  switch (i32(slot)) {
    case 0: { return textureSampleGrad(image0, image0Sampler, uv, alongX, alongY); }
    case 1: { return textureSampleGrad(image1, image1Sampler, uv, alongX, alongY); }
    case 2: { return textureSampleGrad(image2, image2Sampler, uv, alongX, alongY); }
    case 3: { return textureSampleGrad(image3, image3Sampler, uv, alongX, alongY); }
    case 4: { return textureSampleGrad(image4, image4Sampler, uv, alongX, alongY); }
    case 5: { return textureSampleGrad(image5, image5Sampler, uv, alongX, alongY); }
    case 6: { return textureSampleGrad(image6, image6Sampler, uv, alongX, alongY); }
    default: { return textureSampleGrad(image7, image7Sampler, uv, alongX, alongY); }
  }
}

// Images are filtered as premultiplied linear light, and the screen blends premultiplied sRGB.
fn toBlendSpace(texel: vec4f) -> vec4f {
  if (IN_WORLD) { return texel; }
  let rgb = saturate(texel.rgb / max(texel.a, 0.0001));
  return vec4f(encodeSrgb(rgb), 1.0) * texel.a;
}

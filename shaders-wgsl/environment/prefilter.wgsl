// Each sample reads a mipmap as coarse as the gaps between samples, so that a small sun leaves no speckles.
fn prefilter() {
  let normal = normalize(settings.corner + v_uv.x * settings.across + v_uv.y * settings.down);
  // No texel's centre lies on an axis.
  let right = normalize(cross(normal, vec3f(0.0, 1.0, 0.0)));
  let frame = mat3x3f(right, cross(normal, right), normal);
  var sum = vec4f(0.0);
  for (var i = 0.0; i < settings.count; i += 1.0) {
    let halfway = sampleGgx(i, settings.count, settings.alpha2);
    let toLight = 2.0 * halfway.z * halfway - vec3f(0.0, 0.0, 1.0);
    if (toLight.z <= 0.0) { break; }
    let spread = dot(halfway.xy, halfway.xy) + settings.alpha2 * halfway.z * halfway.z;
    let solidAngle = 12.566371 * spread * spread / (settings.alpha2 * settings.count);
    let level = log2(max(sqrt(solidAngle), settings.texel) * settings.texelsPerRadian);
    let light = textureSampleLevel(panorama, panoramaSampler, panoramaUv(frame * toLight), level);
    sum += toLight.z * vec4f(light.rgb, 1.0);
  }
  color = sum / sum.a;
  if (PACKS) {
    let peak = max(max(color.r, color.g), max(color.b, 1e-6));
    let divisor = clamp(floor(255.0 * inverseSqrt(peak)), 1.0, 255.0) / 255.0;
    color = vec4f(color.rgb * divisor * divisor, divisor);
  }
}

// Each sample reads a mipmap as coarse as the gaps between samples, so that a small sun leaves no speckles.
void prefilter() {
  vec3 normal = normalize(settings.corner + v_uv.x * settings.across + v_uv.y * settings.down);
  // No texel's centre lies on an axis.
  vec3 right = normalize(cross(normal, vec3(0.0, 1.0, 0.0)));
  mat3 frame = mat3(right, cross(normal, right), normal);
  vec4 sum = vec4(0.0);
  for (float i = 0.0; i < settings.count; i += 1.0) {
    vec3 halfway = sampleGgx(i, settings.count, settings.alpha2);
    vec3 toLight = 2.0 * halfway.z * halfway - vec3(0.0, 0.0, 1.0);
    if (toLight.z <= 0.0) { break; }
    float spread = dot(halfway.xy, halfway.xy) + settings.alpha2 * halfway.z * halfway.z;
    float solidAngle = 12.566371 * spread * spread / (settings.alpha2 * settings.count);
    float level = log2(max(sqrt(solidAngle), settings.texel) * settings.texelsPerRadian);
    vec4 light = textureLod(panorama, panoramaUv(frame * toLight), level);
    sum += toLight.z * vec4(light.rgb, 1.0);
  }
  color = sum / sum.a;
  if (PACKS) {
    float peak = max(max(color.r, color.g), max(color.b, 1e-6));
    float divisor = clamp(floor(255.0 * inversesqrt(peak)), 1.0, 255.0) / 255.0;
    color = vec4(color.rgb * divisor * divisor, divisor);
  }
}

vec4 tapShadow(highp sampler2DArrayShadow maps, vec4 taps, int layer, float depth) {
  return vec4(
    textureGrad(maps, vec4(taps.xy, layer, depth), vec2(0.0), vec2(0.0)),
    textureGrad(maps, vec4(taps.zy, layer, depth), vec2(0.0), vec2(0.0)),
    textureGrad(maps, vec4(taps.xw, layer, depth), vec2(0.0), vec2(0.0)),
    textureGrad(maps, vec4(taps.zw, layer, depth), vec2(0.0), vec2(0.0))
  );
}

// The share of light that one map lets through: the mean over 3×3 texels, from four taps that each blend four tests.
float filterShadow(int map, vec3 normal, bool sun) {
  mat4 toMap = shadows.toMaps[map];
  int layer = int(shadows.maps[map].x);
  // Lifting the point off its surface by the filter's width keeps the surface from shading itself.
  float lift = shadows.maps[map].y * (toMap * vec4(v_position, 1.0)).w;
  vec4 seen = toMap * vec4(v_position + normal * lift, 1.0);
  vec3 place = seen.xyz / seen.w;
  if (seen.w <= 0.0 || max(abs(place.x), max(abs(place.y), place.z)) > 1.0) { return 1.0; }
  float texel = sun ? shadows.sunTexel : shadows.localTexel;
  vec2 at = (vec2(0.5, -0.5) * place.xy + 0.5) / texel - 0.5;
  vec2 part = fract(at);
  // Along each axis, four texels weigh 1 - part, 1, 1 and part. Each tap stands between a pair of them.
  vec4 weights = vec4(2.0 - part, 1.0 + part);
  vec4 taps = texel * (floor(at).xyxy + vec4(-0.5, -0.5, 1.5, 1.5) + vec4(1.0, 1.0, part) / weights);
  vec4 lit = sun ? tapShadow(sunMaps, taps, layer, place.z) : tapShadow(localMaps, taps, layer, place.z);
  return dot(lit, weights.xzxz * weights.yyww) / 9.0;
}

// `place.w` is one more than the light's first map, or 0 if it has none. See shadow-maps.ts for the uniforms.
float unshadowed(vec4 place, vec3 toLight) {
  if (place.w == 0.0 || v_instance.y == 0.0) { return 1.0; }
  int map = int(place.w) - 1;
  vec4 caster = shadows.casters[map];
  int last = map + int(caster.x) - 1;
  bool sun = caster.y > 0.0;
  vec3 normal = surface.normal;
  if (HAS_NORMALS) { normal = v_normal / max(length(v_normal), 1e-6); }
  normal *= sign(dot(normal, toLight));

  // How far the next cascade, or after the last one the light, has taken over.
  float blend = 0.0;
  if (sun) {
    float depth = -(view.worldToView * vec4(v_position, 1.0)).z;
    while (map < last && depth > shadows.maps[map].w) { map++; }
    vec2 band = shadows.maps[map].zw;
    blend = clamp((depth - band.x) / (band.y - band.x), 0.0, 1.0);
  } else if (map < last) {
    vec3 size = abs(toLight);
    int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    map += 2 * axis + int(toLight[axis] > 0.0);
  }
  float lit = filterShadow(map, normal, sun);
  if (blend > 0.0) {
    float next = 1.0;
    if (map < last) { next = filterShadow(map + 1, normal, true); }
    lit = mix(lit, next, blend);
  }
  return mix(1.0, lit, caster.z);
}

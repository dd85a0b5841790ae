// The depth tests of four texels in one row.
vec4 testTexels(highp sampler2DArrayShadow depths, vec4 columns, float row, int layer, float depth) {
  return vec4(
    textureGrad(depths, vec4(columns.x, row, layer, depth), vec2(0.0), vec2(0.0)),
    textureGrad(depths, vec4(columns.y, row, layer, depth), vec2(0.0), vec2(0.0)),
    textureGrad(depths, vec4(columns.z, row, layer, depth), vec2(0.0), vec2(0.0)),
    textureGrad(depths, vec4(columns.w, row, layer, depth), vec2(0.0), vec2(0.0))
  );
}

// The mean of the depth tests over a square of 3×3 texels around `uv`. The square overlaps 4×4 texels, which along each
// axis weigh 1 - part, 1, 1 and part. WebGL2 lets a shadow sampler ignore linear filtering, so the shader does the
// weighting and the sampler filters nothing.
float filterTests(highp sampler2DArrayShadow depths, vec2 uv, float texel, int layer, float depth) {
  vec2 at = uv / texel - 0.5;
  vec2 part = fract(at);
  vec4 columns = texel * (floor(at.x) + vec4(-0.5, 0.5, 1.5, 2.5));
  vec4 rows = texel * (floor(at.y) + vec4(-0.5, 0.5, 1.5, 2.5));
  vec4 sums = testTexels(depths, columns, rows.x, layer, depth) * (1.0 - part.y)
    + testTexels(depths, columns, rows.y, layer, depth)
    + testTexels(depths, columns, rows.z, layer, depth)
    + testTexels(depths, columns, rows.w, layer, depth) * part.y;
  return dot(sums, vec4(1.0 - part.x, 1.0, 1.0, part.x)) / 9.0;
}

// The fraction of light that one map lets through.
float sampleShadowMap(int map, vec3 normal, bool sun) {
  mat4 toMap = shadows_toMaps(map);
  int layer = int(shadows_maps(map).x);
  // Lifting the point off its surface by the filter's width keeps the surface from shading itself.
  float lift = shadows_maps(map).y * (toMap * vec4(v_position, 1.0)).w;
  vec4 projected = toMap * vec4(v_position + normal * lift, 1.0);
  vec3 inMap = projected.xyz / projected.w;
  if (projected.w <= 0.0 || max(abs(inMap.x), max(abs(inMap.y), inMap.z)) > 1.0) { return 1.0; }
  vec2 uv = vec2(0.5, -0.5) * inMap.xy + 0.5;
  if (sun) { return filterTests(sunMaps, uv, shadows_sunTexel(), layer, inMap.z); }
  return filterTests(localMaps, uv, shadows_localTexel(), layer, inMap.z);
}

// The fraction of one light that reaches the surface. `shadow` is one more than the light's first map, or 0 if it has
// none. shadow-maps.ts describes the uniforms.
float lightVisibility(float shadow, vec3 toLight) {
  if (shadow == 0.0 || fract(0.5 * v_instance.y) == 0.0) { return 1.0; }
  int map = int(shadow) - 1;
  vec4 caster = shadows_casters(map);
  int last = map + int(caster.x) - 1;
  bool sun = caster.y > 0.0;
  vec3 normal = surfaceNormal;
  if (HAS_NORMALS) { normal = v_normal / max(length(v_normal), 1e-6); }
  normal *= sign(dot(normal, toLight));

  // Near its far end, a cascade fades into the next one, and the last cascade fades into full light.
  float blend = 0.0;
  if (sun) {
    float depth = -(view.worldToView * vec4(v_position, 1.0)).z;
    while (map < last && depth > shadows_maps(map).w) { map++; }
    vec2 band = shadows_maps(map).zw;
    blend = clamp((depth - band.x) / (band.y - band.x), 0.0, 1.0);
  } else if (map < last) {
    vec3 size = abs(toLight);
    int axis = size.x > max(size.y, size.z) ? 0 : size.y > size.z ? 1 : 2;
    map += 2 * axis + int(toLight[axis] > 0.0);
  }
  float lit = sampleShadowMap(map, normal, sun);
  if (blend > 0.0) {
    float next = 1.0;
    if (map < last) { next = sampleShadowMap(map + 1, normal, true); }
    lit = mix(lit, next, blend);
  }
  return mix(1.0, lit, caster.z);
}

fn tapShadow(maps: texture_depth_2d_array, test: sampler_comparison, taps: vec4f, layer: i32, depth: f32) -> vec4f {
  return vec4f(
    textureSampleCompareLevel(maps, test, taps.xy, layer, depth),
    textureSampleCompareLevel(maps, test, taps.zy, layer, depth),
    textureSampleCompareLevel(maps, test, taps.xw, layer, depth),
    textureSampleCompareLevel(maps, test, taps.zw, layer, depth),
  );
}

// The share of light that one map lets through: the mean over 3×3 texels, from four taps that each blend four tests.
fn filterShadow(map: i32, normal: vec3f, sun: bool) -> f32 {
  let toMap = shadows.toMaps[map];
  let layer = i32(shadows.maps[map].x);
  // Lifting the point off its surface by the filter's width keeps the surface from shading itself.
  let lift = shadows.maps[map].y * (toMap * vec4f(v_position, 1.0)).w;
  let seen = toMap * vec4f(v_position + normal * lift, 1.0);
  let place = seen.xyz / seen.w;
  if (seen.w <= 0.0 || max(abs(place.x), max(abs(place.y), place.z)) > 1.0) { return 1.0; }
  let texel = select(shadows.localTexel, shadows.sunTexel, sun);
  let at = (vec2f(0.5, -0.5) * place.xy + 0.5) / texel - 0.5;
  let part = fract(at);
  // Along each axis, four texels weigh 1 - part, 1, 1 and part. Each tap stands between a pair of them.
  let weights = vec4f(2.0 - part, 1.0 + part);
  let taps = texel * (floor(at).xyxy + vec4f(-0.5, -0.5, 1.5, 1.5) + vec4f(1.0, 1.0, part) / weights);
  var lit: vec4f;
  if (sun) {
    lit = tapShadow(sunMaps, sunMapsSampler, taps, layer, place.z);
  } else {
    lit = tapShadow(localMaps, localMapsSampler, taps, layer, place.z);
  }
  return dot(lit, weights.xzxz * weights.yyww) / 9.0;
}

// `place.w` is one more than the light's first map, or 0 if it has none. See shadow-maps.ts for the uniforms.
fn unshadowed(place: vec4f, toLight: vec3f) -> f32 {
  if (place.w == 0.0 || v_instance.y == 0.0) { return 1.0; }
  var map = i32(place.w) - 1;
  let caster = shadows.casters[map];
  let last = map + i32(caster.x) - 1;
  let sun = caster.y > 0.0;
  var normal = surface.normal;
  if (HAS_NORMALS) { normal = v_normal / max(length(v_normal), 1e-6); }
  normal *= sign(dot(normal, toLight));

  // How far the next cascade, or after the last one the light, has taken over.
  var blend = 0.0;
  if (sun) {
    let depth = -(view.worldToView * vec4f(v_position, 1.0)).z;
    while (map < last && depth > shadows.maps[map].w) { map++; }
    let band = shadows.maps[map].zw;
    blend = saturate((depth - band.x) / (band.y - band.x));
  } else if (map < last) {
    let size = abs(toLight);
    let axis = select(select(2, 1, size.y > size.z), 0, size.x > max(size.y, size.z));
    map += 2 * axis + i32(toLight[axis] > 0.0);
  }
  var lit = filterShadow(map, normal, sun);
  if (blend > 0.0) {
    var next = 1.0;
    if (map < last) { next = filterShadow(map + 1, normal, true); }
    lit = mix(lit, next, blend);
  }
  return mix(1.0, lit, caster.z);
}

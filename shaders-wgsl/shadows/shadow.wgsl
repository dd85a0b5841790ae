// The weighted sum of the depth tests of the 2×2 texels that meet at `corner`. A gather starts at the bottom left, and
// goes anticlockwise. The maps are sampled by name, since compatibility mode counts every pair of a texture and a
// sampler that a function's parameters could make.
fn testTexels(sun: bool, corner: vec2f, layer: i32, depth: f32, across: vec2f, down: vec2f) -> f32 {
  let weights = across.xyyx * down.yyxx;
  if (sun) { return dot(textureGatherCompare(sunMaps, sunMapsSampler, corner, layer, depth), weights); }
  return dot(textureGatherCompare(localMaps, localMapsSampler, corner, layer, depth), weights);
}

// The mean of the depth tests over a square of 3×3 texels around `uv`. The square overlaps 4×4 texels, which along each
// axis weigh 1 - part, 1, 1 and part. WebGL2 lets a shadow sampler ignore linear filtering, so the shader does the
// weighting and the sampler filters nothing.
fn filterTests(sun: bool, uv: vec2f, texel: f32, layer: i32, depth: f32) -> f32 {
  let at = uv / texel - 0.5;
  let part = fract(at);
  let corners = texel * (floor(at).xyxy + vec4f(0.0, 0.0, 2.0, 2.0));
  let across = vec4f(1.0 - part.x, 1.0, 1.0, part.x);
  let down = vec4f(1.0 - part.y, 1.0, 1.0, part.y);
  let sum = testTexels(sun, corners.xy, layer, depth, across.xy, down.xy)
    + testTexels(sun, corners.zy, layer, depth, across.zw, down.xy)
    + testTexels(sun, corners.xw, layer, depth, across.xy, down.zw)
    + testTexels(sun, corners.zw, layer, depth, across.zw, down.zw);
  return sum / 9.0;
}

// The fraction of light that one map lets through.
fn sampleShadowMap(map: i32, normal: vec3f, sun: bool) -> f32 {
  let toMap = shadows_toMaps(map);
  let layer = i32(shadows_maps(map).x);
  // Lifting the point off its surface by the filter's width keeps the surface from shading itself.
  let lift = shadows_maps(map).y * (toMap * vec4f(v_position, 1.0)).w;
  let projected = toMap * vec4f(v_position + normal * lift, 1.0);
  let inMap = projected.xyz / projected.w;
  if (projected.w <= 0.0 || max(abs(inMap.x), max(abs(inMap.y), inMap.z)) > 1.0) { return 1.0; }
  let uv = vec2f(0.5, -0.5) * inMap.xy + 0.5;
  return filterTests(sun, uv, select(shadows_localTexel(), shadows_sunTexel(), sun), layer, inMap.z);
}

// The fraction of one light that reaches the surface. `shadow` is one more than the light's first map, or 0 if it has
// none. shadow-maps.ts describes the uniforms.
fn lightVisibility(shadow: f32, toLight: vec3f) -> f32 {
  if (shadow == 0.0 || fract(0.5 * v_instance.y) == 0.0) { return 1.0; }
  var map = i32(shadow) - 1;
  let caster = shadows_casters(map);
  let last = map + i32(caster.x) - 1;
  let sun = caster.y > 0.0;
  var normal = surfaceNormal;
  if (HAS_NORMALS) { normal = v_normal / max(length(v_normal), 1e-6); }
  normal *= sign(dot(normal, toLight));

  // Near its far end, a cascade fades into the next one, and the last cascade fades into full light.
  var blend = 0.0;
  if (sun) {
    let depth = -(view.worldToView * vec4f(v_position, 1.0)).z;
    while (map < last && depth > shadows_maps(map).w) { map++; }
    let band = shadows_maps(map).zw;
    blend = saturate((depth - band.x) / (band.y - band.x));
  } else if (map < last) {
    let size = abs(toLight);
    let axis = select(select(2, 1, size.y > size.z), 0, size.x > max(size.y, size.z));
    map += 2 * axis + i32(toLight[axis] > 0.0);
  }
  var lit = sampleShadowMap(map, normal, sun);
  if (blend > 0.0) {
    var next = 1.0;
    if (map < last) { next = sampleShadowMap(map + 1, normal, true); }
    lit = mix(lit, next, blend);
  }
  return mix(1.0, lit, caster.z);
}

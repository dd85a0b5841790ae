// The point in the view's space that a pixel shows at a depth.
fn pointAt(pixel: vec2f, depth: f32) -> vec3f {
  let planar = vec3f(pixel, 1.0) * mix(1.0, depth, settings.isPerspective);
  return vec3f(dot(settings.toViewX, planar), dot(settings.toViewY, planar), -depth);
}

fn normalAt(pixel: vec2f) -> vec3f {
  return normalize((settings.worldToView * vec4f(255.0 * normals_texel(pixel).xyz - 127.0, 0.0)).xyz);
}

// How wide a pixel is at a depth.
fn pixelWidthAt(depth: f32) -> f32 {
  return abs(settings.toViewY.y) * mix(1.0, depth, settings.isPerspective);
}

// The point in the view's space that a pixel shows at a depth.
vec3 pointAt(vec2 pixel, float depth) {
  vec3 planar = vec3(pixel, 1.0) * mix(1.0, depth, settings.isPerspective);
  return vec3(dot(settings.toViewX, planar), dot(settings.toViewY, planar), -depth);
}

vec3 normalAt(vec2 pixel) {
  return normalize((settings.worldToView * vec4(255.0 * normals_texel(pixel).xyz - 127.0, 0.0)).xyz);
}

// How wide a pixel is at a depth.
float pixelWidthAt(float depth) {
  return abs(settings.toViewY.y) * mix(1.0, depth, settings.isPerspective);
}

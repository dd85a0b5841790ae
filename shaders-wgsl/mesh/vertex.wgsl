// The vertex, in the mesh's own space until `projectVertex` has run, and measured from the view's origin after that.
var<private> vertexPosition: vec3f;
var<private> vertexNormal: vec3f;
var<private> vertexTangent: vec4f;
// Both sets of UVs.
var<private> vertexUvs: vec4f;
// The centre and the half size of the bounds of the first set, over the triangles that are connected to the vertex.
var<private> vertexUvBounds: vec4f;
var<private> vertexColor: vec4f;
// For a line, the way from this vertex to the other one, in the mesh's own space.
var<private> toOtherEnd: vec3f;
// The matrix to the world. Its rows are stored as columns, so it multiplies a vector from the right.
var<private> model: mat3x4f;
// x is the material's row in its page. y is twice the sides that it shows, plus 1 if it receives shadows.
var<private> instance: vec2f;
// A culled instance is moved outside the view, so that it covers no pixel.
var<private> culled = false;

fn beginVertex() {
  vertexPosition = a_position;
  vertexNormal = a_normal;
  vertexTangent = a_tangent;
  vertexUvs = vec4f(a_uv, a_uv1);
  vertexUvBounds = a_uvBounds;
  vertexColor = a_color;
}

fn selectMaterial() {
  material_row = i32(instance.x);
}

// Measures a far point, given as a float and the remainder that rounding left, from an origin near it. The subtraction
// is exact. `min` changes no value, but keeps a compiler from adding the remainder first, which would round it away.
fn offsetFrom(origin: vec3f, rounded: vec3f, remainder: vec3f) -> vec3f {
  return min(rounded - origin, vec3f(3e38)) + remainder;
}

fn unitOrZero(direction: vec3f) -> vec3f {
  return direction * inverseSqrt(max(dot(direction, direction), 1e-36));
}

// How much the matrix stretches each of the mesh's axes.
fn modelScale() -> vec3f {
  return sqrt(model[0].xyz * model[0].xyz + model[1].xyz * model[1].xyz + model[2].xyz * model[2].xyz);
}

fn projectVertex() {
  let x = model[0].xyz;
  let y = model[1].xyz;
  let z = model[2].xyz;
  let handedness = select(1.0, -1.0, MIRRORED);
  vertexPosition = vec4f(vertexPosition, 1.0) * model;
  // The cofactors carry normals as the inverse transpose does, and exist even where a scale is 0.
  vertexNormal = handedness * unitOrZero(vertexNormal * mat3x3f(cross(y, z), cross(z, x), cross(x, y)));
  vertexTangent = vec4f(unitOrZero(vertexTangent.xyz * mat3x3f(x, y, z)), handedness * vertexTangent.w);
  clip = select(view.worldToClip * vec4f(vertexPosition, 1.0), vec4f(0.0, 0.0, -1.0, 1.0), culled);
}

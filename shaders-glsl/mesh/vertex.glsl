// The vertex, in the mesh's own space until `projectVertex` has run, and measured from the view's origin after that.
vec3 vertexPosition;
vec3 vertexNormal;
vec4 vertexTangent;
// Both sets of UVs.
vec4 vertexUvs;
// The centre and the half size of the bounds of the first set, over the triangles that are connected to the vertex.
vec4 vertexUvBounds;
vec4 vertexColor;
// For a line, the way from this vertex to the other one, in the mesh's own space.
vec3 toOtherEnd;
// The matrix to the world. Its rows are stored as columns, so it multiplies a vector from the right.
mat3x4 model;
// x is the material's row in its page. y is twice the sides that it shows, plus 1 if it receives shadows.
vec2 instance;
// A culled instance is moved outside the view, so that it covers no pixel.
bool culled = false;

void beginVertex() {
  vertexPosition = a_position;
  vertexNormal = a_normal;
  vertexTangent = a_tangent;
  vertexUvs = vec4(a_uv, a_uv1);
  vertexUvBounds = a_uvBounds;
  vertexColor = a_color;
}

void selectMaterial() {
  material_row = int(instance.x);
}

// Measures a far point, given as a float and the remainder that rounding left, from an origin near it. The subtraction
// is exact. `min` changes no value, but keeps a compiler from adding the remainder first, which would round it away.
vec3 offsetFrom(vec3 origin, vec3 rounded, vec3 remainder) {
  return min(rounded - origin, 3e38) + remainder;
}

vec3 unitOrZero(vec3 direction) {
  return direction * inversesqrt(max(dot(direction, direction), 1e-36));
}

// How much the matrix stretches each of the mesh's axes.
vec3 modelScale() {
  return sqrt(model[0].xyz * model[0].xyz + model[1].xyz * model[1].xyz + model[2].xyz * model[2].xyz);
}

void projectVertex() {
  vec3 x = model[0].xyz;
  vec3 y = model[1].xyz;
  vec3 z = model[2].xyz;
  float handedness = MIRRORED ? -1.0 : 1.0;
  vertexPosition = vec4(vertexPosition, 1.0) * model;
  // The cofactors carry normals as the inverse transpose does, and exist even where a scale is 0.
  vertexNormal = handedness * unitOrZero(vertexNormal * mat3(cross(y, z), cross(z, x), cross(x, y)));
  vertexTangent = vec4(unitOrZero(vertexTangent.xyz * mat3(x, y, z)), handedness * vertexTangent.w);
  clip = culled ? vec4(0.0, 0.0, -1.0, 1.0) : view.worldToClip * vec4(vertexPosition, 1.0);
}

// In the mesh's own space until `projectVertex`, and then in the world's. `uvs` holds both sets.
struct Vertex {
  vec3 position;
  vec3 normal;
  vec4 tangent;
  vec4 uvs;
  vec4 color;
};

Vertex vertex;
// Along a line, in the mesh's own space.
vec3 toOtherEnd;
// The rows of the matrix to the world, as columns: it multiplies from the right.
mat3x4 model;
// The material's row, and 1 where shadows are received.
vec2 instance;
// Whether the instance is not to be drawn.
bool dropped = false;
Material material;

void beginVertex() {
  vertex = Vertex(a_position, a_normal, a_tangent, vec4(a_uv, a_uv1), a_color);
}

void loadMaterial() {
  material = materials[int(instance.x)];
}

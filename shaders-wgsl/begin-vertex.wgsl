// In the mesh's own space until `projectVertex`, and then in the world's. `uvs` holds both sets.
struct Vertex {
  position: vec3f,
  normal: vec3f,
  tangent: vec4f,
  uvs: vec4f,
  color: vec4f,
}

var<private> vertex: Vertex;
// Along a line, in the mesh's own space.
var<private> toOtherEnd: vec3f;
// The rows of the matrix to the world, as columns: it multiplies from the right.
var<private> model: mat3x4f;
// The material's row, and 1 where shadows are received.
var<private> instance: vec2f;
// Whether the instance is not to be drawn.
var<private> dropped = false;
var<private> material: Material;

fn beginVertex() {
  vertex = Vertex(a_position, a_normal, a_tangent, vec4f(a_uv, a_uv1), a_color);
}

fn loadMaterial() {
  material = materials[i32(instance.x)];
}

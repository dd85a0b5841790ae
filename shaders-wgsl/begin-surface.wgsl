// In the world's space. `color` has straight alpha, and `normal` is on the side that is seen.
struct Surface {
  color: vec4f,
  normal: vec3f,
  emissive: vec3f,
  metallic: f32,
  roughness: f32,
  occlusion: f32,
}

var<private> surface: Surface;
var<private> material: Material;
var<private> toEye: vec3f;

fn beginSurface() {
  material = materials[i32(v_instance.x)];
  toEye = normalize(view.eye.xyz - v_position * view.eye.w);
  var normal = v_normal;
  if (HAS_NORMALS) {
    normal *= select(-1.0, 1.0, frontFacing || WIDENED);
  } else {
    normal = cross(normalize(dpdx(v_position)), normalize(dpdy(v_position)));
    normal *= sign(dot(normal, toEye));
  }
  // A normal of no length, as some exporters write, faces the eye and makes no NaN.
  surface = Surface(material.color * v_color, normalize(normal + 1e-9 * toEye), vec3f(0.0), 0.0, 1.0, 1.0);
  surface.color.a *= material.opacity;
}

fn showUnlit() {
  color = surface.color + vec4f(surface.emissive, 0.0);
}

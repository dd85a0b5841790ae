// In the world's space. `color` has straight alpha, and `normal` is on the side that is seen.
struct Surface {
  vec4 color;
  vec3 normal;
  vec3 emissive;
  float metallic;
  float roughness;
  float occlusion;
};

Surface surface;
Material material;
vec3 toEye;

void beginSurface() {
  material = materials[int(v_instance.x)];
  toEye = normalize(view.eye.xyz - v_position * view.eye.w);
  vec3 normal = v_normal;
  if (HAS_NORMALS) {
    normal *= frontFacing || WIDENED ? 1.0 : -1.0;
  } else {
    normal = cross(normalize(dFdx(v_position)), normalize(dFdy(v_position)));
    normal *= sign(dot(normal, toEye));
  }
  // A normal of no length, as some exporters write, faces the eye and makes no NaN.
  surface = Surface(material.color * v_color, normalize(normal + 1e-9 * toEye), vec3(0.0), 0.0, 1.0, 1.0);
  surface.color.a *= material.opacity;
}

void showUnlit() {
  color = surface.color + vec4(surface.emissive, 0.0);
}

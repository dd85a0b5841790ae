// The surface at this pixel. The colour has straight alpha, and the normal is in the world, on the side that is seen.
var<private> surfaceColor: vec4f;
var<private> surfaceNormal: vec3f;
var<private> surfaceEmissive: vec3f;
var<private> surfaceMetallic: f32;
var<private> surfaceRoughness: f32;
var<private> surfaceOcclusion: f32;
// How much of what lies behind the view the surface hides. Only glass lowers it.
var<private> surfaceCover: f32 = 1.0;
var<private> toEye: vec3f;

fn beginSurface() {
  material_row = i32(v_instance.x);
  toEye = normalize(view.eye.xyz - v_position * view.eye.w);
  var normal = v_normal;
  if (HAS_NORMALS) {
    normal *= select(-1.0, 1.0, frontFacing || WIDENED);
  } else {
    normal = cross(normalize(dpdx(v_position)), normalize(dpdy(v_position)));
    normal *= sign(dot(normal, toEye));
  }
  // Some exporters write normals of zero length. The small offset turns those to the eye, in place of a NaN.
  surfaceNormal = normalize(normal + 1e-9 * toEye);
  surfaceColor = material_color() * v_color;
  if (!FADES) { surfaceColor.a *= material_opacity(); }
  surfaceEmissive = vec3f(0.0);
  surfaceMetallic = 0.0;
  surfaceRoughness = 1.0;
  surfaceOcclusion = 1.0;
}

fn showUnlit() {
  color = surfaceColor + vec4f(surfaceEmissive, 0.0);
}

fn testAlpha() {
  if (surfaceColor.a < material_alphaCutoff()) { discard; }
}

// A solid material that fades out takes no alpha from its texture or its vertices, whatever it has cut out by them.
fn fade() {
  surfaceColor.a = material_opacity() * select(material_color().a, 1.0, CUTS_OUT);
}

// An instance that is drawn once for each side shows only its back faces the first time, and then its front ones.
fn pickSide() {
  if (floor(0.5 * v_instance.y) == select(FRONT_ONLY, BACK_ONLY, frontFacing)) { discard; }
}

fn storeColor() {
  var alpha = select(1.0, saturate(color.a), BLENDS);
  displayColor *= alpha;
  let light = clamp(color.rgb * alpha * view.lightScale, vec3f(0.0), vec3f(MAX_LIGHT));
  // On a transparent canvas, additive light covers the page in proportion to its brightness.
  if (ADDS) { alpha = view.glowCover * saturate(max(light.r, max(light.g, light.b)) / view.displayScale); }
  color = vec4f(light + displayColor * view.displayScale, alpha * surfaceCover);
}

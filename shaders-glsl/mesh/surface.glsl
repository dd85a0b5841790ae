// The surface at this pixel. The colour has straight alpha, and the normal is in the world, on the side that is seen.
vec4 surfaceColor;
vec3 surfaceNormal;
vec3 surfaceEmissive;
float surfaceMetallic;
float surfaceRoughness;
float surfaceOcclusion;
// How much of what lies behind the view the surface hides. Only glass lowers it.
float surfaceCover = 1.0;
vec3 toEye;

void beginSurface() {
  material_row = int(v_instance.x);
  toEye = normalize(view.eye.xyz - v_position * view.eye.w);
  vec3 normal = v_normal;
  if (HAS_NORMALS) {
    normal *= frontFacing || WIDENED ? 1.0 : -1.0;
  } else {
    normal = cross(normalize(dFdx(v_position)), normalize(dFdy(v_position)));
    normal *= sign(dot(normal, toEye));
  }
  // Some exporters write normals of zero length. The small offset turns those to the eye, in place of a NaN.
  surfaceNormal = normalize(normal + 1e-9 * toEye);
  surfaceColor = material_color() * v_color;
  if (!FADES) { surfaceColor.a *= material_opacity(); }
  surfaceEmissive = vec3(0.0);
  surfaceMetallic = 0.0;
  surfaceRoughness = 1.0;
  surfaceOcclusion = 1.0;
}

void showUnlit() {
  color = surfaceColor + vec4(surfaceEmissive, 0.0);
}

void testAlpha() {
  if (surfaceColor.a < material_alphaCutoff()) { discard; }
}

// A solid material that fades out takes no alpha from its texture or its vertices, whatever it has cut out by them.
void fade() {
  surfaceColor.a = material_opacity() * (CUTS_OUT ? 1.0 : material_color().a);
}

// An instance that is drawn once for each side shows only its back faces the first time, and then its front ones.
void pickSide() {
  if (floor(0.5 * v_instance.y) == (frontFacing ? BACK_ONLY : FRONT_ONLY)) { discard; }
}

void storeColor() {
  float alpha = BLENDS ? clamp(color.a, 0.0, 1.0) : 1.0;
  displayColor *= alpha;
  vec3 light = clamp(color.rgb * alpha * view.lightScale, 0.0, MAX_LIGHT);
  // On a transparent canvas, additive light covers the page in proportion to its brightness.
  if (ADDS) { alpha = view.glowCover * clamp(max(light.r, max(light.g, light.b)) / view.displayScale, 0.0, 1.0); }
  color = vec4(light + displayColor * view.displayScale, alpha * surfaceCover);
}

// In GLSL, a user's function takes and returns each struct field by field. src/custom/contract.ts gives the reason.
void runDisplace() {
  mat4 toWorld = transpose(mat4(model[0], model[1], model[2], vec4(0.0, 0.0, 0.0, 1.0)));
  toWorld[3] += vec4(view.origin, 0.0);
  vec3 position, normal;
  vec2 uv, secondUv;
  vec4 tint;
  mat4 ignored;
  my_displace(
    vertexPosition, vertexNormal, vertexUvs.xy, vertexUvs.zw, vertexColor, toWorld,
    position, normal, uv, secondUv, tint, ignored
  );
  vertexPosition = position;
  vertexNormal = normal;
  vertexUvs = vec4(uv, secondUv);
  vertexColor = tint;
}

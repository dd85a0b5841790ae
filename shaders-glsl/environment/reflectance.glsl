// The specular BRDF, integrated over all directions, as a scale and a bias for the reflectance at normal incidence.
// The texture runs across with the square root of N·V, and down with roughness.
void integrateReflectance() {
  float nv = v_uv.x * v_uv.x;
  float alpha2 = pow(v_uv.y, 4.0);
  vec3 toEye = vec3(sqrt(1.0 - nv * nv), 0.0, nv);
  vec2 sum = vec2(0.0);
  for (float i = 0.0; i < settings.count; i += 1.0) {
    vec3 halfway = sampleGgx(i, settings.count, alpha2);
    float vh = clamp(dot(toEye, halfway), 0.0, 1.0);
    float nl = clamp(2.0 * vh * halfway.z - nv, 0.0, 1.0);
    float masking = (nl + sqrt(mix(nl * nl, 1.0, alpha2))) * (nv + sqrt(mix(nv * nv, 1.0, alpha2)));
    float grazing = pow(1.0 - vh, 5.0);
    sum += 4.0 * nl * vh / (halfway.z * masking) * vec2(1.0 - grazing, grazing);
  }
  color = vec4(sum / settings.count, 0.0, 1.0);
}

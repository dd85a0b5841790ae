// The specular BRDF, integrated over all directions, as a scale and a bias for the reflectance at normal incidence.
// The texture runs across with the square root of N·V, and down with roughness.
fn integrateReflectance() {
  let nv = v_uv.x * v_uv.x;
  let alpha2 = pow(v_uv.y, 4.0);
  let toEye = vec3f(sqrt(1.0 - nv * nv), 0.0, nv);
  var sum = vec2f(0.0);
  for (var i = 0.0; i < settings.count; i += 1.0) {
    let halfway = sampleGgx(i, settings.count, alpha2);
    let vh = saturate(dot(toEye, halfway));
    let nl = saturate(2.0 * vh * halfway.z - nv);
    let masking = (nl + sqrt(mix(nl * nl, 1.0, alpha2))) * (nv + sqrt(mix(nv * nv, 1.0, alpha2)));
    let grazing = pow(1.0 - vh, 5.0);
    sum += 4.0 * nl * vh / (halfway.z * masking) * vec2f(1.0 - grazing, grazing);
  }
  color = vec4f(sum / settings.count, 0.0, 1.0);
}

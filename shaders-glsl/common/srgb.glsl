vec3 encodeSrgb(vec3 rgb) {
  return mix(1.055 * pow(rgb, vec3(1.0 / 2.4)) - 0.055, 12.92 * rgb, lessThan(rgb, vec3(0.0031308)));
}

vec3 decodeSrgb(vec3 rgb) {
  return mix(pow((rgb + 0.055) / 1.055, vec3(2.4)), rgb / 12.92, lessThan(rgb, vec3(0.04045)));
}

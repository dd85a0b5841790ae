fn encodeSrgb(rgb: vec3f) -> vec3f {
  return select(1.055 * pow(rgb, vec3f(1.0 / 2.4)) - 0.055, 12.92 * rgb, rgb < vec3f(0.0031308));
}

fn decodeSrgb(rgb: vec3f) -> vec3f {
  return select(pow((rgb + 0.055) / 1.055, vec3f(2.4)), rgb / 12.92, rgb < vec3f(0.04045));
}

fn unshadowed(place: vec4f, toLight: vec3f) -> f32 {
  return 1.0;
}

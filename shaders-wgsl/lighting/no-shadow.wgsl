// Takes the place of shadows/shadow in a view where no light casts a shadow.
fn lightVisibility(shadow: f32, toLight: vec3f) -> f32 {
  return 1.0;
}

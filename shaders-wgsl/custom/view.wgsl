// The renderer measures from the view's origin, and may draw a part of the view. A user's code sees neither.
fn my_viewMatrix() -> mat4x4f {
  var matrix = view.worldToView;
  matrix[3] = view.worldToView * vec4f(-view.origin, 1.0);
  return matrix;
}

fn my_projectionMatrix() -> mat4x4f {
  return view.projection;
}

// The view matrix has no scale, so its inverse is a transpose and a translation.
fn my_eyePosition() -> vec3f {
  return view.origin - (vec4f(view.worldToView[3].xyz, 0.0) * view.worldToView).xyz;
}

fn my_viewSize() -> vec2f {
  return view.wholeSize;
}

fn my_pixelRatio() -> f32 {
  return view.pixelRatio;
}

// The renderer measures from the view's origin, and may draw a part of the view. A user's code sees neither.
mat4 my_viewMatrix() {
  mat4 matrix = view.worldToView;
  matrix[3] = view.worldToView * vec4(-view.origin, 1.0);
  return matrix;
}

mat4 my_projectionMatrix() {
  return view.projection;
}

// The view matrix has no scale, so its inverse is a transpose and a translation.
vec3 my_eyePosition() {
  return view.origin - (vec4(view.worldToView[3].xyz, 0.0) * view.worldToView).xyz;
}

vec2 my_viewSize() {
  return view.wholeSize;
}

float my_pixelRatio() {
  return view.pixelRatio;
}

// Red is the depth of the water, and green and blue are those of what lies 16 pixels to the right.
fn surface(fragment: Fragment, given: Surface) -> Surface {
  if (fragment.uv.y > 0.75) {
    discard;
  }
  let depth = sceneDepth(screenUv()) - surfaceDepth();
  var water = given;
  water.color = vec4f(saturate(depth / 40.0), sceneColor(screenUv() + vec2f(16.0, 0.0) / viewSize()).gb, 1.0);
  return water;
}

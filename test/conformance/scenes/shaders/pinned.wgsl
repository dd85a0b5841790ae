// Moves a mesh on the screen by some pixels, and away by some units. It shows what it knows of the view.
struct Uniforms { pixels: vec2f, away: f32 }
var<uniform> uniforms: Uniforms;

fn project(point: Point) -> vec4f {
  let clip = projectionMatrix() * vec4f(point.viewPosition - vec3f(0.0, 0.0, uniforms.away), 1.0);
  return clip + vec4f(vec2f(2.0, -2.0) * uniforms.pixels / viewSize() * clip.w, 0.0, 0.0);
}

fn surface(fragment: Fragment, given: Surface) -> Surface {
  let depth = -(viewMatrix() * vec4f(fragment.position, 1.0)).z;
  var shown = given;
  shown.color = vec4f((eyePosition().x - 1000.0) / 8.0, depth / 64.0, viewSize().x / 256.0, 1.0);
  return shown;
}

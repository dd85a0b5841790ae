// Prints the right of the picture in dots of cyan, magenta and yellow, each on a screen at its own angle.
struct Uniforms {
  coverage: f32,
  pitch: f32,
}

var<uniform> uniforms: Uniforms;

const PAPER = vec3f(0.92, 0.86, 0.74);

fn ink(position: vec2f, angle: f32, light: f32) -> f32 {
  let turned = mat2x2f(cos(angle), sin(angle), -sin(angle), cos(angle)) * position / uniforms.pitch;
  let radius = 0.66 * sqrt(1.0 - sqrt(saturate(1.5 * light)));
  return saturate(0.5 + (radius - length(fract(turned) - 0.5)) * uniforms.pitch);
}

fn effect(pixel: Pixel) -> vec4f {
  if (pixel.uv.x < 1.0 - uniforms.coverage) {
    return pixel.color;
  }
  let at = pixel.position;
  let inks = vec3f(ink(at, 0.26, pixel.color.r), ink(at, 1.31, pixel.color.g), ink(at, 0.79, pixel.color.b));
  let paper = 1.0 - 0.86 * inks;
  return vec4f(PAPER * paper * paper, pixel.color.a);
}

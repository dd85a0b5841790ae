// Prints the right of the picture as a banknote would: in lines of ink that thicken where the light fails.
struct Uniforms {
  coverage: f32,
  pitch: f32,
}

var<uniform> uniforms: Uniforms;

const PAPER = vec3f(0.9, 0.8, 0.62);
const INK = vec3f(0.035, 0.07, 0.1);

fn effect(pixel: Pixel) -> vec4f {
  if (pixel.uv.x < 1.0 - uniforms.coverage) {
    return pixel.color;
  }
  let light = sqrt(saturate(dot(pixel.color.rgb, vec3f(0.3, 1.0, 0.1))));
  let at = pixel.position / uniforms.pitch;
  // Light also bends the lines, so they seem to wrap around what they show.
  let across = abs(fract(at.y + 0.35 * at.x + 1.2 * light) - 0.5);
  let ink = saturate(0.5 + (0.56 * (1.0 - light) - across) * uniforms.pitch);
  return vec4f(mix(PAPER, INK, sqrt(ink)), pixel.color.a);
}

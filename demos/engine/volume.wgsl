// Marches from the eye through a box of values, and gathers their colours from front to back.
struct Uniforms {
  centre: vec3f,
  size: vec3f,
  // Only what lies behind this z is shown.
  cut: f32,
  threshold: f32,
  turn: f32,
}

var<uniform> uniforms: Uniforms;
var field: texture_3d<f32>;
var fieldSampler: sampler;
var ramp: texture_2d<f32>;
var rampSampler: sampler;

const STEPS = 48;

fn valueAt(point: vec3f) -> f32 {
  let p = (point - uniforms.centre) / uniforms.size;
  let turned = cos(uniforms.turn) * p.yz + sin(uniforms.turn) * vec2f(p.z, -p.y);
  return textureSampleLevel(field, fieldSampler, vec3f(p.x, turned) + 0.5, 0.0).r;
}

fn surface(fragment: Fragment, given: Surface) -> Surface {
  let eye = eyePosition();
  let ray = -fragment.toEye;
  let low = uniforms.centre - 0.5 * uniforms.size;
  var high = uniforms.centre + 0.5 * uniforms.size;
  high.z = clamp(uniforms.cut, low.z, high.z);
  let entries = min((low - eye) / ray, (high - eye) / ray);
  let exits = max((low - eye) / ray, (high - eye) / ray);
  let solid = distance(eye, fragment.position) * min(sceneDepth(screenUv()) / surfaceDepth(), 1.0);
  let start = max(max(entries.x, entries.y), max(entries.z, 0.0));
  let stride = max(min(min(exits.x, exits.y), min(exits.z, solid)) - start, 0.0) / f32(STEPS);

  var sum = vec4f(0.0);
  for (var i = 0; i < STEPS && stride > 0.0 && sum.a < 0.99; i++) {
    let value = valueAt(eye + (start + (f32(i) + 0.5) * stride) * ray);
    let density = smoothstep(0.0, 0.06, value - uniforms.threshold) * (0.8 + 14.0 * value * value * value);
    let color = textureSampleLevel(ramp, rampSampler, vec2f(value, 0.5), 0.0).rgb;
    sum += (1.0 - sum.a) * (1.0 - exp(-density * stride)) * vec4f(color * (1.0 + value), 1.0);
  }
  var gas = given;
  gas.color = vec4f(sum.rgb / max(sum.a, 1e-4), sum.a);
  return gas;
}

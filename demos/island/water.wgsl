// The depth of whatever lies behind the surface gives the water its colour, and puts foam around every shore and rock.
struct Uniforms {
  time: f32,
  foam: f32,
}

var<uniform> uniforms: Uniforms;

const SHALLOW = vec3f(0.04, 0.7, 0.66);
const DEEP = vec3f(0.01, 0.3, 0.56);

fn surface(fragment: Fragment, given: Surface) -> Surface {
  let p = fragment.position.xz;
  let t = uniforms.time;
  let ripple = sin(2.3 * p + 1.6 * sin(1.7 * p.yx + 0.6 * t) + t);
  // By similar triangles, this is how far below the surface the ray ends.
  let depth = min(sceneDepth(screenUv()) / surfaceDepth() - 1.0, 10.0) * abs(eyePosition().y);

  let shore = depth / (0.7 * uniforms.foam + 1e-4) + 0.07 * (ripple.x + ripple.y);
  let waves = smoothstep(0.0, 0.1, sin(15.0 * shore + 1.5 * t) - shore) * step(shore, 1.0);
  let glints = smoothstep(0.93, 0.96, ripple.y * sin(0.9 * p.x + 5.0 * p.y + t)) * smoothstep(0.8, 1.2, depth);
  let foam = max(max(1.0 - smoothstep(0.2, 0.23, shore), waves), 0.25 * glints);

  let murk = max(smoothstep(-0.5, 1.1, depth), foam);
  let tint = mix(SHALLOW, DEEP, smoothstep(0.3, 1.5, depth));
  let bed = sceneColor(screenUv() + 0.004 * min(depth, 1.0) * ripple).rgb;
  var water = given;
  water.color = vec4f(murk * mix(tint, vec3f(1.0), foam), 1.0);
  water.emissive = (1.0 - murk) * bed * vec3f(0.45, 1.0, 1.2);
  return water;
}

fn shade(fragment: Fragment, given: Surface, light: Light) -> vec3f {
  return given.color.rgb * light.color * smoothstep(0.4, 0.6, light.shadow) / 3.14159;
}

// A puff that faces the camera, and fades as it nears what is behind it, so that it cuts no line across the ground.
struct Uniforms {
  time: f32,
  softness: f32,
}

struct Attributes { phase: f32 }

var<uniform> uniforms: Uniforms;
var<private> attributes: Attributes;

fn age() -> f32 {
  return fract(0.05 * uniforms.time + attributes.phase);
}

fn displace(vertex: Vertex) -> Vertex {
  var moved = vertex;
  let facing = (vec4f(vertex.position * vec3f(1.0, 0.5, 1.0), 0.0) * viewMatrix()).xyz;
  moved.position = facing + vec3f(age() - 0.5, 0.0, 0.0);
  return moved;
}

fn surface(fragment: Fragment, given: Surface) -> Surface {
  // Water is not in the scene's depth, since it reads that itself. Its level is known, though.
  let gap = min(sceneDepth(screenUv()) - surfaceDepth(), 3.0 * fragment.position.y);
  let soft = smoothstep(0.0, uniforms.softness + 1e-3, gap);
  let shape = 1.0 - smoothstep(0.0, 0.5, length(fragment.uv - 0.5));
  var puff = given;
  puff.color.a *= soft * shape * sin(3.14159 * age());
  return puff;
}

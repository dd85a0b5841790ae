// Each point looks its colour up in a ramp, so choosing another measure or range uploads nothing of the cloud.
struct Uniforms {
  // The weights of a point's elevation, of the strength of its return and of its height above the ground.
  measure: vec3f,
  range: vec2f,
}

// The strength of the return, and the height above the ground.
struct Attributes { returns: vec2f }

var<uniform> uniforms: Uniforms;
var<private> attributes: Attributes;
var ramp: texture_2d<f32>;
var rampSampler: sampler;

fn displace(vertex: Vertex) -> Vertex {
  let value = dot(uniforms.measure, vec3f(vertex.position.y, attributes.returns));
  let share = (value - uniforms.range.x) / (uniforms.range.y - uniforms.range.x);
  var point = vertex;
  point.color = vec4f(textureSampleLevel(ramp, rampSampler, vec2f(share, 0.5), 0.0).rgb * attributes.returns.x, 1.0);
  return point;
}

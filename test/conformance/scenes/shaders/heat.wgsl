struct Attributes { heat: f32, shift: vec2f, tint: vec3f }
var<private> attributes: Attributes;
struct Varyings { doubled: f32 }
var<private> varyings: Varyings;

fn displace(vertex: Vertex) -> Vertex {
  var moved = vertex;
  moved.position += vec3f(attributes.shift, 0.0);
  varyings.doubled = 2.0 * attributes.heat;
  return moved;
}

fn surface(fragment: Fragment, given: Surface) -> Surface {
  var painted = given;
  painted.color = vec4f(attributes.tint * varyings.doubled, given.color.a);
  return painted;
}

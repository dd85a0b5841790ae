// Each column of the picture is one check of an awkward use of structs: green if it holds, and otherwise red.
// The arrays are short because it copies them, and Mesa takes minutes to compile a long array in a variable.
struct Uniforms {
  time: f32,
  one: i32,
  points: array<vec4f, 4>,
  weights: array<vec4f, 4>,
}

var<uniform> uniforms: Uniforms;

struct Ray { origin: vec3f, direction: vec3f }
struct Hit { ray: Ray, distance: f32, found: bool }
struct Path { stops: array<Ray, 2>, lengths: array<f32, 3>, turn: mat2x2f }

const UP = Ray(vec3f(0.0), vec3f(0.0, 1.0, 0.0));
const HITS = array(Hit(UP, 2.0, true), Hit(Ray(vec3f(7.0), UP.direction), 4.0, false));

var<private> latest: Hit;
var<private> paths: array<Path, 3>;

fn reversed(ray: Ray) -> Ray {
  return Ray(ray.direction, ray.origin);
}

fn march(ray: Ray, reach: f32) -> Hit {
  for (var hit = Hit(ray, 0.0, false); hit.distance < 8.0; hit = Hit(ray, hit.distance + 1.0, false)) {
    if (hit.distance >= reach) { return Hit(ray, hit.distance, true); }
  }
  return Hit();
}

fn advance(ray: ptr<function, Ray>, distance: f32) {
  (*ray).origin += (*ray).direction * distance;
}

fn stretch(path: ptr<function, Path>, index: i32) {
  (*path).lengths[index] += 5.0;
  (*path).stops[1].origin.y = 3.0;
}

fn pair(ray: Ray) -> array<Ray, 2> {
  return array(ray, reversed(ray));
}

fn total(lengths: array<f32, 3>) -> f32 {
  return lengths[0] + lengths[1] + lengths[2];
}

fn pick(values: array<vec4f, 4>, index: i32) -> f32 {
  return values[index].x;
}

fn weigh(all: Uniforms, index: i32) -> f32 {
  return pick(all.points, index) * pick(all.weights, index) + all.time;
}

// `one` is 1, but no compiler knows that. `uniforms.points[i].x` is i, and `uniforms.weights[i].x` is 2i.
fn check(column: i32, one: i32) -> bool {
  let ray = Ray(vec3f(1.0, 2.0, 3.0), vec3f(f32(one), 0.0, 0.0));
  switch column {
    case 0: {
      var swapped = ray;
      swapped = Ray(swapped.direction, swapped.origin);
      swapped = reversed(reversed(swapped));
      return swapped.origin.x == 1.0 && swapped.origin.z == 0.0 && swapped.direction.z == 3.0;
    }
    case 1: {
      latest = march(ray, 2.5);
      return latest.found && latest.distance == 3.0 && latest.ray.origin.y == 2.0 && !march(ray, 9.0).found;
    }
    case 2: {
      return HITS[one].ray.origin.x == 7.0 && HITS[one - 1].found && HITS[one].ray.direction.y == 1.0;
    }
    case 3: {
      var hits = HITS;
      var moved = hits[one].ray;
      advance(&moved, 2.0);
      hits[one].ray = moved;
      return hits[1].ray.origin.y == 9.0 && hits[0].ray.origin.y == 0.0;
    }
    case 4: {
      var path = Path(pair(ray), array(1.0, 2.0, 3.0), mat2x2f(1.0, 2.0, 3.0, 4.0));
      stretch(&path, one);
      paths[one] = path;
      paths[one + 1] = paths[one];
      paths[one].lengths = array(0.0, 0.0, 1.0);
      let copy = paths[2 * one];
      let untouched = total(paths[0].lengths) == 0.0 && paths[0].stops[one].origin.y == 0.0;
      let moved = copy.stops[one].origin.y == 3.0 && copy.stops[0].origin.y == 2.0 && copy.turn[one].x == 3.0;
      return untouched && moved && total(copy.lengths) == 11.0 && total(paths[1].lengths) == 1.0;
    }
    case 5: {
      let ray_origin = 5.0;
      let parts = modf(vec2f(1.25, 2.5) * f32(one));
      return array(ray, UP)[one].direction.y == 1.0 && ray.origin.x + ray_origin == 6.0 && parts.whole.y + parts.fract.x == 2.25;
    }
    case 6: {
      let all = uniforms;
      let points = all.points;
      return weigh(all, 3 * one) == 3.0 * 6.0 + 4096.25 && points[uniforms.one].x == 1.0;
    }
    default: {
      var points = uniforms.points;
      points[one].x += 10.0;
      return pick(points, 1) == 11.0 && pick(uniforms.points, 1) == 1.0;
    }
  }
}

fn displace(vertex: Vertex) -> Vertex {
  var vertices = array(vertex, vertex);
  var ray = Ray(vertex.position, vec3f(0.0, 1.0, 0.0));
  advance(&ray, uniforms.time - 4096.0);
  vertices[uniforms.one].position = ray.origin;
  return vertices[1];
}

fn surface(fragment: Fragment, given: Surface) -> Surface {
  let holds = check(i32(8.0 * fragment.uv.x), uniforms.one);
  var shown = given;
  shown.color = select(vec4f(1.0, 0.0, 0.0, 1.0), vec4f(0.0, 1.0, 0.0, 1.0), holds);
  return shown;
}

// Blue if every sum comes out right, and otherwise red. Its names are awkward on purpose.
fn surface(fragment: Fragment, given: Surface) -> Surface {
  let copy = uniforms;
  var total = 0;
  addUpTo(&total, copy.sample);
  let texture_size = textureDimensions(texture);
  let parts = modf(2.5 * copy.length / 2.0);
  let turned = mat2x2f(0.0, 1.0, -1.0, 0.0) * uniforms.half;
  let sound = array(
    total == 6,
    main(total) == 10.0 && calls == 2,
    parts.whole == 2.0 && parts.fract == 0.5,
    all(turned == vec2f(-2.0, 1.0)),
    -copy.length % 1.5 == -0.5,
    TABLE[total - 5].weight == 4.0,
    texture_size.x == 1u && textureLoad(mix, vec2i(0), 0).g == 1.0,
    look(texture, textureSampler, fragment.uv).r == 1.0,
    all(select(vec2f(0.0), vec2f(1.0), turned < vec2f(0.0)) == vec2f(1.0, 0.0)),
    bitcast<u32>(copy.length) >> 23u == 128u && dot(vec2i(total), vec2i(1, 2)) == 18,
    größe(fragment.position.x) > 0.0,
    pointsIntoArrays(total - 5),
  );
  var surface = given;
  surface.color = vec4f(0.0, 0.0, 1.0, 1.0);
  for (var i = 0; i < 12; i++) {
    if !sound[i] { surface.color = vec4f(1.0, f32(i) / 10.0, 0.0, 1.0); }
  }
  return surface;
}

alias Count = u32;
struct Entry { @size(16) weight: f32, TABLE: vec2f };
const TABLE = array(Entry(2.0, vec2f()), Entry(4.0, vec2f()));
const size = 2;
const_assert size == 2;

struct Uniforms { length: f32, sample: Count, half: vec2f }
var<uniform> uniforms: Uniforms;
var texture: texture_2d<f32>;
var textureSampler: sampler;
var mix: texture_2d<f32>;
var<private> calls = size - 1;

fn addUpTo(total: ptr<function, i32>, uniforms: Count) {
  var displace = 0u;
  loop {
    *total += i32(displace);
    continuing {
      displace++;
      break if displace > uniforms;
    }
  }
}

@must_use
fn main(value: i32) -> f32 {
  calls++;
  switch value {
    case 1, 2: { return 0.0; }
    case 6: { return 1.e1; }
    default: { return -1.0; }
  }
}

fn look(image: texture_2d<f32>, filtering: sampler, uv: vec2f) -> vec4f {
  return textureSample(image, filtering, uv);
}

fn größe(_x: f32) -> f32 {
  return abs(_x) + 1.0;
}

struct Row { entry: Entry, cells: array<f32, 2> }

fn raise(entry: ptr<function, Entry>, cells: ptr<function, array<f32, 2>>) -> f32 {
  (*entry).weight += 1.0;
  (*cells)[1] += 2.0;
  return (*cells)[0];
}

fn pointsIntoArrays(one: i32) -> bool {
  var rows = array(Row(), Row(TABLE[0], array(5.0, 6.0)));
  var others = rows;
  let first = raise(&rows[one].entry, &others[one].cells);
  return first == 5.0 && rows[1].entry.weight == 3.0 && others[1].cells[1] == 8.0 && others[0].cells[1] == 0.0;
}

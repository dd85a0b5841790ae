struct Uniforms { edge: f32 }
var<uniform> uniforms: Uniforms;

// These names are the file's own, though the renderer has uses for them too.
struct Light { level: f32 }
fn shade(light: Light) -> f32 { return light.level; }
fn viewSize() -> f32 { return uniforms.edge; }

fn surface(fragment: Fragment, given: Surface) -> Surface {
  if (fragment.uv.x < shade(Light(viewSize())) * pixelRatio()) {
    discard;
  }
  return given;
}

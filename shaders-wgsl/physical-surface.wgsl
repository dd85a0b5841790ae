struct Coating {
  sheenColor: vec3f,
  sheenRoughness: f32,
  // What the dielectric reflects head-on, and how much its specular layer counts.
  headOn: vec3f,
  specular: f32,
}

var<private> coating: Coating;

fn applyPhysicalFactors() {
  let ratio = (material.ior - 1.0) / (material.ior + 1.0);
  let headOn = ratio * ratio * material.specularColor;
  coating = Coating(material.sheenColor, material.sheenRoughness, headOn, material.specular);
}

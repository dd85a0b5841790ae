struct Coating {
  vec3 sheenColor;
  float sheenRoughness;
  // What the dielectric reflects head-on, and how much its specular layer counts.
  vec3 headOn;
  float specular;
};

Coating coating;

void applyPhysicalFactors() {
  float ratio = (material.ior - 1.0) / (material.ior + 1.0);
  vec3 headOn = ratio * ratio * material.specularColor;
  coating = Coating(material.sheenColor, material.sheenRoughness, headOn, material.specular);
}

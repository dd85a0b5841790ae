fn paintCap() {
  let given = section_capColor();
  surfaceColor = vec4f(mix(material_color().rgb, given.rgb, given.a), 1.0);
  surfaceNormal = capNormal;
}

void paintCap() {
  vec4 given = section_capColor();
  surfaceColor = vec4(mix(material_color().rgb, given.rgb, given.a), 1.0);
  surfaceNormal = capNormal;
}

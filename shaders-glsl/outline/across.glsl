// Finds the nearest pixel of the silhouette in this row: how far it is, and how much of it is covered.
void searchRow() {
  float nearest = 255.0;
  float cover = 0.0;
  for (float i = -settings.reach; i <= settings.reach; i += 1.0) {
    float x = fragCoord.x + i;
    float here = silhouette_texel(vec2(clamp(x, 0.5, silhouette_size().x - 0.5), fragCoord.y)).r;
    if (here > 0.0 && abs(i) - here < nearest - cover) {
      nearest = abs(i);
      cover = here;
    }
  }
  color = vec4(nearest / 255.0, cover, 0.0, 1.0);
}

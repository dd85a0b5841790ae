// Finds the nearest pixel of the silhouette in this row: how far it is, and how much of it is covered.
fn searchRow() {
  var nearest = 255.0;
  var cover = 0.0;
  for (var i = -settings.reach; i <= settings.reach; i += 1.0) {
    let x = fragCoord.x + i;
    let here = silhouette_texel(vec2f(clamp(x, 0.5, silhouette_size().x - 0.5), fragCoord.y)).r;
    if (here > 0.0 && abs(i) - here < nearest - cover) {
      nearest = abs(i);
      cover = here;
    }
  }
  color = vec4f(nearest / 255.0, cover, 0.0, 1.0);
}

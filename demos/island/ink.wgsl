// Pushes a copy of the mesh outwards on the screen. Its back faces then show as a line around the original.
const WIDTH = 1.6;

fn project(point: Point) -> vec4f {
  let normal = (viewMatrix() * vec4f(point.normal, 0.0)).xyz;
  let outwards = normal.xy / max(length(normal.xy), 0.3 * length(normal));
  return point.clip + vec4f(2.0 * WIDTH * pixelRatio() * outwards / viewSize() * point.clip.w, 0.0, 0.0);
}

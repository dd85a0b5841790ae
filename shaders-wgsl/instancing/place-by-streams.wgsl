fn placeByStreams() {
  let q = i_rotation * inverseSqrt(0.5 * dot(i_rotation, i_rotation));
  let x = vec3f(1.0 - q.y * q.y - q.z * q.z, q.x * q.y + q.z * q.w, q.x * q.z - q.y * q.w) * i_scale.x;
  let y = vec3f(q.x * q.y - q.z * q.w, 1.0 - q.x * q.x - q.z * q.z, q.y * q.z + q.x * q.w) * i_scale.y;
  let z = vec3f(q.x * q.z + q.y * q.w, q.y * q.z - q.x * q.w, 1.0 - q.x * q.x - q.y * q.y) * i_scale.z;
  let place = offsetFrom(instancer.pivot, i_position, i_remainder);
  let own = transpose(mat4x4f(vec4f(x, 0.0), vec4f(y, 0.0), vec4f(z, 0.0), vec4f(place, 1.0)));
  model = own * instancer.rows;
  instance = instancer.instance;

  // Mirrored instances need the opposite front face, so they have a draw of their own. Each draw culls the other kind.
  let mirrored = (i_scale.x * i_scale.y * i_scale.z < 0.0) != (instancer.mirrored > 0.0);
  culled = mirrored != MIRRORED || i_shown == 0.0;
}

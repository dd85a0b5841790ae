void placeByStreams() {
  vec4 q = i_rotation * inversesqrt(0.5 * dot(i_rotation, i_rotation));
  vec3 x = vec3(1.0 - q.y * q.y - q.z * q.z, q.x * q.y + q.z * q.w, q.x * q.z - q.y * q.w) * i_scale.x;
  vec3 y = vec3(q.x * q.y - q.z * q.w, 1.0 - q.x * q.x - q.z * q.z, q.y * q.z + q.x * q.w) * i_scale.y;
  vec3 z = vec3(q.x * q.z + q.y * q.w, q.y * q.z - q.x * q.w, 1.0 - q.x * q.x - q.y * q.y) * i_scale.z;
  vec3 place = offsetFrom(instancer.pivot, i_position, i_remainder);
  mat4 own = transpose(mat4(vec4(x, 0.0), vec4(y, 0.0), vec4(z, 0.0), vec4(place, 1.0)));
  model = own * instancer.rows;
  instance = instancer.instance;

  // Mirrored instances need the opposite front face, so they have a draw of their own. Each draw culls the other kind.
  bool mirrored = (i_scale.x * i_scale.y * i_scale.z < 0.0) != (instancer.mirrored > 0.0);
  culled = mirrored != MIRRORED || i_shown == 0.0;
}

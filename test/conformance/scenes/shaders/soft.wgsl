fn displace(vertex: Vertex) -> Vertex {
  return vertex;
}

fn surface(fragment: Fragment, given: Surface) -> Surface {
  var puff = given;
  puff.color.a *= saturate((sceneDepth(screenUv()) - surfaceDepth()) / 20.0);
  return puff;
}

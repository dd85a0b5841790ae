/** Edits a shadowed scene at random, and holds each frame to a capture, which keeps nothing from one to the next. */
import {
  DirectionalLight, Environment, Group, Mesh, MeshInstancer, MeshPose, PerspectiveCamera, Primitive,
  RenderTarget, Scene, Shadow, ShadowCatcherMaterial, SpotLight, Texture, UnlitMaterial,
  createRenderer, cube, defineMaterial, plane, shareUniforms,
} from 'diptych';

const SIDE = 48;

const Lift = defineMaterial({
  lit: false,
  uniforms: { lift: 'float', time: 'float' },
  wgsl: `fn displace(v: Vertex) -> Vertex {
    var moved = v;
    moved.position += vec3f(uniforms.lift, 0.0, uniforms.time);
    return moved;
  }`,
  glsl: 'Vertex displace(Vertex v) { v.position += vec3(uniforms.lift, 0.0, uniforms.time); return v; }',
});

/** Gives the scene, and by name every edit that can change what one of its casters hides. */
function createWorld(renderer, random) {
  const between = (low, high) => low + (high - low) * random();
  const environment = new Environment({ width: 1, height: 1, data: [0.3, 0.3, 0.3] });
  const scene = new Scene({ background: '#ffffff', environment });
  const shadow = () => new Shadow({ size: 128, cascades: 2 });
  const sun = scene.add(new DirectionalLight({ direction: [1, -2, 0.5], shadow: shadow() }));
  const lamps = [-2, 2].map((x) => {
    return scene.add(new SpotLight({ position: [x, 5, 2], direction: [0, -1, -0.3], intensity: 40, shadow: shadow() }));
  });
  scene.add(new Primitive(plane(), { material: new ShadowCatcherMaterial(), scale: [14, 1, 14] }));

  const plain = new UnlitMaterial({ color: '#ff8000' });
  const caster = (mesh, x, z, material = plain) => scene.add(new Primitive(mesh, { material, position: [x, 1.5, z] }));
  const group = scene.add(new Group());
  const box = group.add(caster(cube(), -2, -2));
  const bent = caster(cube(), 0, -2);
  // These two are never removed or hidden, so that each edit of theirs shows.
  const [turned, cut] = [-3.5, 3.5].map((x) => caster(cube(), x, 0));
  const holes = () => Array.from({ length: 16 }, () => Math.floor(256 * random()));
  const texture = new Texture({ width: 2, height: 2, data: holes() });
  const leaf = caster(plane(), 2, -2, new UnlitMaterial({ texture, alphaMode: 'mask' }));
  const target = new RenderTarget({ width: 4, height: 4 });
  const stencil = new Scene();
  caster(plane(), 2, 0, new UnlitMaterial({ texture: target, alphaMode: 'mask' }));
  const clock = shareUniforms({ time: 0 });
  const lifted = caster(cube(), -2, 0, new Lift({ shared: clock, maxDisplacement: 1 }));
  const instancer = scene.add(new MeshInstancer(cube({ material: plain }), { position: [0, 1.5, 0] }));
  instancer.add({ scale: [0.5, 0.5, 0.5] });

  const { positions, indices } = cube().geometry;
  const weights = Array.from({ length: (4 * positions.length) / 3 }, (_, i) => +!(i % 4));
  const figure = new Mesh({ positions, indices, weights, joints: weights.map(() => 0), morphTargets: [{ positions }] });
  const poses = [-2, 0, 2].map((x) => {
    const primitive = caster(figure, x, 2);
    return (primitive.pose = new MeshPose(primitive, { skin: { joints: [primitive.add(new Group())] } }));
  });
  const cameras = [0, 1].map(() => new PerspectiveCamera({ position: [0, 7, 7] }));
  for (const camera of cameras) camera.transform.lookAt([0, 0, 0]);

  const pick = (list) => list[Math.floor(random() * list.length)];
  const toggle = (subject, key) => () => (subject[key] = !subject[key]);
  const stretch = (count) => bent.mesh.positions.fill(between(-1, 1), 0, count);
  const edits = {
    transform: () => turned.transform.setEuler(0, between(0, 1.5), 0),
    parent: () => group.transform.setPosition(between(-1, 1), 0, 0),
    removal: () => (box.parent ? group.remove(box) : group.add(box)),
    visible: toggle(bent, 'visible'),
    castShadow: toggle(lifted, 'castShadow'),
    layers: () => (leaf.layers = 1 - leaf.layers),
    mesh: () => bent.mesh.update({ positions: stretch(6) }),
    range: () => stretch(3) && bent.mesh.updateRange(0, 1),
    texture: () => texture.update({ data: holes() }),
    region: () => texture.updateRegion({ x: 0, y: 0, width: 2, height: 1 }, holes().slice(8)),
    cutoff: () => (leaf.material.alphaCutoff = random()),
    target() {
      stencil.background = stencil.background ? undefined : '#ffffff';
      renderer.render([{ scene: stencil, camera: cameras[0], target }]);
    },
    uniform: () => (lifted.material.uniforms.lift = random()),
    sharedUniform: () => (clock.time = random()),
    instance: () => instancer.set(0, { position: [between(-1, 1), 0, 0] }),
    instanceCount: () => (instancer.count > 1 ? instancer.remove(1) : instancer.add({ position: [0, 1, 1] })),
    joint: () => pick(poses).joints[0].transform.setPosition(0, 0, between(-1, 1)),
    morph: () => (pick(poses).weights[0] = between(-0.5, 0.5)),
    clipPlane: () => (cut.clipPlanes = [{ point: [between(3.2, 3.8), 0, 0], normal: [1, 0, 0] }]),
    sun: () => (sun.direction = [between(-1, 1), -2, 0.5]),
    lamp: () => lamps[1].transform.setPosition(between(0, 3), 5, 2),
    blink: toggle(lamps[0], 'visible'),
    camera: () => cameras[1].transform.setPosition(cameras[1].transform.position[0] ? 0 : 2, 7, 7),
  };
  return { scene, cameras, edits };
}

/** Gives the edits after which a frame differed from its capture, and those that never changed the picture. */
export async function editAtRandom(backend, seed, rounds) {
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const target = new OffscreenCanvas(2 * SIDE, SIDE);
  const renderer = await createRenderer({ target, backends: [backend], samples: 1 });
  const { scene, cameras, edits } = createWorld(renderer, random);
  const viewportOf = (i) => ({ x: i * SIDE, y: 0, width: SIDE, height: SIDE });
  const views = cameras.map((camera, i) => ({ scene, camera, viewport: viewportOf(i) }));
  const names = Object.keys(edits);
  const unseen = new Set(names);
  const stale = [];
  let before;
  for (let step = 0; step < rounds * names.length; step++) {
    // Each round has every edit once, in an order of its own.
    const left = names.length - (step % names.length);
    const name = names.splice(Math.floor(random() * left), 1)[0];
    names.push(name);
    for (let still = Math.floor(3 * random()); still >= 0; still--) renderer.render(views);
    edits[name]();
    renderer.render(views);
    const { data } = await renderer.readPixels();
    if (before && data.some((value, at) => value !== before[at])) unseen.delete(name);
    before = data;
    for (const [i, camera] of cameras.entries()) {
      const fresh = await renderer.capture(scene, camera, { width: SIDE, height: SIDE });
      const shown = (at) => data[at + 4 * SIDE * (Math.floor(at / (4 * SIDE)) + i)];
      if (fresh.data.some((value, at) => value !== shown(at))) stale.push(`${name} at step ${step}, in view ${i}`);
    }
  }
  return { stale, unseen: [...unseen], errors: await renderer.finish() };
}

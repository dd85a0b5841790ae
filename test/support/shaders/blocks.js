/** Draws sections, merged meshes, a shadow catcher and the effects that read depth, for the tests of the shaders. */
import {
  AmbientLight, AmbientOcclusion, ClipCap, DirectionalLight, Environment, MeshInstancer, Outline, PerspectiveCamera,
  Primitive, Scene, Shadow, ShadowCatcherMaterial, StandardMaterial, cube, defineEffect, plane,
} from 'diptych';

const READS_GEOMETRY =
  'fn effect(pixel: Pixel) -> vec4f { return vec4f(sceneNormal(pixel.uv), sceneDepth(pixel.uv)); }';

/** `translate` makes a source of WGSL. */
export async function drawBlocks(renderer, translate) {
  const scene = new Scene({ environment: new Environment({ width: 1, height: 1, data: [1, 1, 1] }) });
  scene.add(new AmbientLight());
  scene.add(new DirectionalLight({ shadow: new Shadow({ size: 64, cascades: 1 }) }));
  scene.add(new Primitive(plane(), { material: new ShadowCatcherMaterial(), position: [0, -1, 0], scale: [9, 9, 9] }));

  const mesh = cube({ material: new StandardMaterial() });
  const nodes = [scene.add(new Primitive(mesh)), scene.add(new MeshInstancer(mesh))];
  nodes[1].add({ position: [1, 0, 0] });
  for (const node of nodes) {
    node.clipPlanes = [{ point: [0, 0, 0], normal: [0, 0, -1] }, { point: [0, 0, 0], normal: [0, -1, 0] }];
    node.clipCap = new ClipCap();
  }

  const paint = new StandardMaterial();
  for (let i = 0; i < 32; i++) scene.add(new Primitive(cube({ material: paint })));

  const Effect = defineEffect(await translate(READS_GEOMETRY));
  renderer.effects = [new AmbientOcclusion(), new Outline({ nodes }), new Effect()];
  renderer.render(scene, new PerspectiveCamera({ position: [0, 0, 5] }));
}

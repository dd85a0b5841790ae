import {
  DirectionalLight, OrthographicCamera, Primitive, RenderTarget, Scene, Shadow, Ui, UnlitMaterial,
  createRenderer, defineEffect, defineMaterial, defineRectShader, quad,
} from 'diptych';
import language from './custom-language.wgsl';

const camera = new OrthographicCamera({ height: 1, position: [0, 0, 5] });
const summary = ({ code, message }) => ({ code, message });

/** The view's left half shows a sound green square, and its right half `material`. */
function sceneWith(material) {
  const scene = new Scene({ background: '#000000' });
  scene.add(new DirectionalLight({ shadow: new Shadow({ size: 64, cascades: 1 }) }));
  scene.add(new Primitive(quad(), { material: new UnlitMaterial({ color: '#00ff00' }), position: [-0.5, 0, 0] }));
  if (material) scene.add(new Primitive(quad(), { material, position: [0.5, 0, 0] }));
  return scene;
}

async function start(backend) {
  const renderer = await createRenderer({ target: document.querySelector('#view'), backends: [backend] });
  const errors = [];
  renderer.on('error', (error) => errors.push(summary(error)));

  /** Draws once, and takes the picture that the renderer settles on. Two more frames must add no error. */
  async function observe(draw, drawAgain = draw) {
    const attempt = (frame) => {
      try {
        frame();
      } catch (error) {
        errors.push({ ...summary(error), from: 'render' });
      }
    };
    attempt(draw);
    const { data } = await renderer.readPixels();
    attempt(drawAgain);
    attempt(drawAgain);
    errors.push(...(await renderer.finish()));
    const pixel = (x) => [...data.slice(4 * (8 * 32 + x)).slice(0, 3)];
    return { errors: errors.splice(0), sound: pixel(8), custom: pixel(24) };
  }
  return { renderer, errors, observe };
}

/** Code with an unknown name on its fourth line. */
const broken = (name, wgsl, glsl) => ({
  name,
  uniforms: { time: 'float' },
  wgsl: `/* Two lines\n of comment. */\nfn ${wgsl} {\n  return oops;\n}`,
  glsl: `/* Two lines\n of comment. */\n${glsl} {\n  return oops;\n}`,
});
const SURFACE = ['surface(f: Fragment, s: Surface) -> Surface', 'Surface surface(Fragment f, Surface s)'];
const brokenMaterial = (name, signatures = SURFACE) => new (defineMaterial(broken(name, ...signatures)))();

export async function drawBroken(backend) {
  const { renderer, errors, observe } = await start(backend);
  const draws = (scene) => () => renderer.render(scene, camera);
  const results = {};
  results.surface = await observe(draws(sceneWith(brokenMaterial('Bad surface'))));
  const DISPLACE = ['displace(v: Vertex) -> Vertex', 'Vertex displace(Vertex v)'];
  results.displace = await observe(draws(sceneWith(brokenMaterial('Bad displace', DISPLACE))));

  renderer.effects = [new (defineEffect(broken('Bad effect', 'effect(p: Pixel) -> vec4f', 'vec4 effect(Pixel p)')))()];
  results.effect = await observe(draws(sceneWith()));
  renderer.effects = [];

  const shader = new (defineRectShader(broken('Bad fill', 'fill(r: Rect) -> vec4f', 'vec4 fill(Rect r)')))();
  const ui = new Ui(renderer);
  results.fill = await observe(() => {
    ui.rect({ min: [0, 0], max: [16, 16], color: '#00ff00' });
    ui.rect({ min: [16, 0], max: [32, 16], shader });
    renderer.render([]);
  });

  const target = new RenderTarget({ width: 32, height: 16 });
  const leftHalf = { texture: target, uvTransforms: { texture: { scale: [0.5, 1] } } };
  const screen = draws(sceneWith(new UnlitMaterial(leftHalf)));
  results.target = await observe(() => {
    renderer.render([{ scene: sceneWith(brokenMaterial('Bad target')), camera, target }]);
    screen();
  }, screen);

  const prepared = sceneWith(brokenMaterial('Bad prepare'));
  await renderer.prepare(prepared, camera).catch((error) => errors.push({ ...summary(error), from: 'prepare' }));
  results.prepare = await observe(draws(prepared));
  renderer.dispose();
  return results;
}

const PLAIN = {
  wgsl: `fn ${SURFACE[0]} { return s; }`,
  glsl: `${SURFACE[1]} { return s; }`,
};

export async function drawOneLanguage(backend, language, otherBackend, otherLanguage) {
  const { renderer, observe } = await start(backend);
  const draws = (name, only) => {
    const scene = sceneWith(new (defineMaterial({ name, lit: false, [only]: PLAIN[only] }))({ color: '#0000ff' }));
    return () => renderer.render(scene, camera);
  };
  const [native, foreign] = [draws('Native', language), draws('Foreign', otherLanguage)];
  native();
  const refusal = await renderer.switchBackend(otherBackend).catch(summary);
  const afterRefusal = { ...(await observe(native)), backend: renderer.backend };
  const results = { refusal, afterRefusal, foreign: await observe(foreign) };
  await renderer.switchBackend(otherBackend);
  results.afterSwitch = { ...(await observe(foreign)), backend: renderer.backend };
  renderer.dispose();
  return results;
}

export async function drawClashingNames(backend) {
  const { renderer, observe } = await start(backend);
  const Clashing = defineMaterial({
    uniforms: { color: 'vec3', opacity: 'int', turn: 'mat4' },
    textures: ['lights'],
    wgsl: `
      const PI = 1.0;
      const x = array(0.0, 1.0);
      struct Material { color: vec3f, view: f32 }
      var<private> view: f32;
      fn color(material: Material) -> vec3f { return material.color * material.view; }
      fn main(uv: vec2f) -> f32 { return textureSample(lights, lightsSampler, uv).x + 0.0 * dpdx(uv.x); }
      fn displace(vertex: Vertex) -> Vertex { return vertex; }
      fn surface(fragment: Fragment, given: Surface) -> Surface {
        view = PI * x[uniforms.opacity] * main(fragment.uv) * uniforms.turn[3].x;
        return Surface(vec4f(0.0), given.normal, color(Material(uniforms.color, view)), 1.0, 1.0, 1.0);
      }`,
    glsl: `
      precision highp float;
      #define PI 1.0
      const float[2] x = float[2](0.0, 1.0);
      struct Material { vec3 color; float view; };
      float clip, view;
      vec3 color(Material material) { return material.color * material.view; }
      float main(vec2 uv) { return texture(lights, uv).x + 0.0 * dFdx(uv.x); }
      Vertex displace(Vertex vertex) { return vertex; }
      Surface surface(Fragment fragment, Surface given) {
        view = PI * x[uniforms.opacity] * main(fragment.uv) * uniforms.turn[3].x;
        return Surface(vec4(0.0), given.normal, color(Material(uniforms.color, view)), 1.0, 1.0, 1.0);
      }`,
  });
  const turn = Array.from({ length: 16 }, (_, i) => +(i === 12));
  const scene = sceneWith(new Clashing({ uniforms: { color: '#0000ff', opacity: 1, turn } }));
  scene.children[0].intensity = 0;
  const result = await observe(() => renderer.render(scene, camera));
  renderer.dispose();
  return result;
}

export async function drawTranslated(backend) {
  const { renderer, observe } = await start(backend);
  const Language = defineMaterial({ ...language, lit: false });
  const scene = sceneWith(new Language({ uniforms: { length: 2, sample: 3, half: [1, 2] } }));
  const result = await observe(() => renderer.render(scene, camera));
  renderer.dispose();
  return result;
}

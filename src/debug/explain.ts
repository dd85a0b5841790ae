import { REQUEST } from '../frame/frame-request';
import { checkView } from '../frame/view';
import { checkArgumentCount } from '../math/checks';
import { DEVICE, type Renderer } from '../renderer/renderer';
import type { Camera } from '../scene/camera';
import { MeshNode } from '../scene/mesh-node';
import type { Scene } from '../scene/scene';
import type { SceneIndex } from '../scene/scene-index';
import { ALL_LAYERS, INDEX } from '../scene/scene-node';
import { whyDark } from './darkness';
import { checkRenderer, type Finding } from './finding';
import { CameraView } from './camera-view';
import { whyMissing, type ViewScope } from './presence';

/** Of one code. A last finding counts the rest. */
const MOST_LISTED = 20;

/**
 * Says why the picture of a scene is black, and why each missing node is missing. It is empty if nothing is wrong.
 * If the renderer's last frame had this scene and camera, it goes by that view's layers, viewport and material.
 */
export function explain(renderer: Renderer, scene: Scene, camera: Camera): Finding[] {
  checkArgumentCount('explain', 'explain', arguments.length, 3, 'a renderer, a scene and a camera');
  const { screen, size } = checkRenderer('explain', renderer)[REQUEST];
  checkView({ scene, camera });
  const last = screen.views.slice(0, screen.count).find((each) => each.scene === scene && each.camera === camera);
  const index = scene[INDEX] as SceneIndex;
  const view = new CameraView(camera, last && !last.whole ? last.viewport : size);
  const scope: ViewScope = { index, view, layers: last?.layers ?? ALL_LAYERS, material: last?.material };
  index.update();

  const nodes: MeshNode[] = [];
  scene.traverse((node) => node instanceof MeshNode && nodes.push(node));
  const missing = nodes.map((node) => whyMissing(node, scope));
  const dark = whyDark(scene, nodes.filter((_, i) => !missing[i]), scope);
  const { meshCalls, overlays } = renderer[REQUEST];
  const isEmpty = !nodes.length && !index.drawables.length && !meshCalls.size && !overlays.length;
  const empty = { code: 'empty-scene', subject: scene, message: `${scene} holds nothing to draw. Add a Primitive.` };
  const ofNodes = shorten([...dark, ...missing.filter((each) => !!each)], scene);
  return [...whyBlank(renderer), ...(isEmpty ? [empty] : []), ...ofNodes];
}

/** What would blank any scene. */
function whyBlank(renderer: Renderer): Finding[] {
  const { canvas, exposure } = renderer;
  const element = 'style' in canvas ? canvas : undefined;
  const hasArea = !!element?.clientWidth && !!element.clientHeight;
  const causes: [applies: unknown, code: string, message: string][] = [
    [!renderer[DEVICE], 'no-device', 'The renderer has no device. It is disposed, or is recovering from a loss.'],
    [element && !element.isConnected, 'canvas-detached', 'The canvas is not in the page. Append its container.'],
    [element?.isConnected && !hasArea, 'no-size', 'The canvas has no area. Show its container, and give it a height.'],
    [!exposure, 'no-exposure', 'The exposure is 0, which makes all light black.'],
  ];
  return causes.filter(([applies]) => applies).map(([, code, message]) => ({ code, subject: renderer, message }));
}

function shorten(findings: readonly Finding[], scene: Scene): Finding[] {
  return [...new Set(findings.map(({ code }) => code))].flatMap((code) => {
    const alike = findings.filter((finding) => finding.code === code);
    const rest = { code, subject: scene, message: `The same goes for ${alike.length - MOST_LISTED} more nodes.` };
    return alike.length > MOST_LISTED ? [...alike.slice(0, MOST_LISTED), rest] : alike;
  });
}

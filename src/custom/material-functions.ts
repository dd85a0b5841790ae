/** Declares the functions that the renderer provides to a material's code. Each joins a shader only if it is called. */
import noBackdropGlsl from '../../shaders-glsl/custom/no-backdrop.glsl';
import backdropGlsl from '../../shaders-glsl/custom/scene-backdrop.glsl';
import depthGlsl from '../../shaders-glsl/custom/scene-depth.glsl';
import screenGlsl from '../../shaders-glsl/custom/screen.glsl';
import viewGlsl from '../../shaders-glsl/custom/view.glsl';
import noBackdropWgsl from '../../shaders-wgsl/custom/no-backdrop.wgsl';
import backdropWgsl from '../../shaders-wgsl/custom/scene-backdrop.wgsl';
import depthWgsl from '../../shaders-wgsl/custom/scene-depth.wgsl';
import screenWgsl from '../../shaders-wgsl/custom/screen.wgsl';
import viewWgsl from '../../shaders-wgsl/custom/view.wgsl';
import { memoize } from '../base/memoize';
import { BACKDROP_INPUT } from '../frame/parts/backdrop';
import { SCENE_DEPTH_INPUT } from '../frame/parts/scene-depth';
import type { MaterialInput } from '../shading/material-shader';
import type { Stage, Step } from '../shading/program';
import { VIEW_FUNCTIONS } from './contract';
import type { UserCode } from './user-code';

const VIEW: Step = { wgsl: viewWgsl, glsl: viewGlsl };
const SCREEN: Step = { wgsl: screenWgsl, glsl: screenGlsl };
const SCENE_DEPTH: Step = { wgsl: depthWgsl, glsl: depthGlsl, uses: [SCREEN] };

const sceneColorInput = memoize((): MaterialInput => {
  const { declarations, absent } = BACKDROP_INPUT;
  return {
    ...BACKDROP_INPUT,
    declarations: { wgsl: backdropWgsl, glsl: backdropGlsl, uses: declarations && [declarations] },
    absent: { wgsl: noBackdropWgsl, glsl: noBackdropGlsl, uses: absent && [absent] },
  };
});

/** The steps that go before the code's own. */
export function providedSteps(code: UserCode, stage: Stage): Step[] {
  const ifCalled = (step: Step, ...names: string[]): Step[] => (names.some((name) => code.calls(name)) ? [step] : []);
  const view = ifCalled(VIEW, ...Object.keys(VIEW_FUNCTIONS));
  if (stage === 'vertex') return view;
  return [...view, ...ifCalled(SCREEN, 'screenUv', 'surfaceDepth'), ...ifCalled(SCENE_DEPTH, 'sceneDepth')];
}

/** What a material with this code reads of its view, given what it reads without it. */
export function withSceneInputs(code: UserCode, base: readonly MaterialInput[] = []): MaterialInput[] {
  const depth = code.calls('sceneDepth') ? [SCENE_DEPTH_INPUT] : [];
  const own = code.calls('sceneColor') ? [...depth, sceneColorInput()] : depth;
  return [...base.filter((input) => !own.some(({ Kind }) => Kind === input.Kind)), ...own];
}

import beginSurface from '../../shaders-glsl/begin-surface.glsl';
import beginVertex from '../../shaders-glsl/begin-vertex.glsl';
import reflected from '../../shaders-glsl/brdf.glsl';
import cutOut from '../../shaders-glsl/cut-out.glsl';
import applyDirectLight from '../../shaders-glsl/direct-light.glsl';
import coverTarget from '../../shaders-glsl/fullscreen.glsl';
import unshadowed from '../../shaders-glsl/no-shadow.glsl';
import writeOutput from '../../shaders-glsl/output.glsl';
import placeByRecord from '../../shaders-glsl/place-by-record.glsl';
import projectVertex from '../../shaders-glsl/project.glsl';
import applyStandardFactors from '../../shaders-glsl/standard-surface.glsl';
import storeColor from '../../shaders-glsl/store-color.glsl';
import pickCorner from '../../shaders-glsl/widen.glsl';
import type { Language } from './language';
import { glsl } from './glsl';

export const language: Language = {
  name: 'glsl',
  dialect: glsl,
  core: {
    beginSurface,
    beginVertex,
    reflected,
    cutOut,
    applyDirectLight,
    coverTarget,
    unshadowed,
    writeOutput,
    placeByRecord,
    projectVertex,
    applyStandardFactors,
    storeColor,
    pickCorner,
  },
};

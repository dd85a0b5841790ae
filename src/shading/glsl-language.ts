import beginSurface from '../../shaders-glsl/begin-surface.glsl';
import beginVertex from '../../shaders-glsl/begin-vertex.glsl';
import brdf from '../../shaders-glsl/brdf.glsl';
import cutOut from '../../shaders-glsl/cut-out.glsl';
import directLight from '../../shaders-glsl/direct-light.glsl';
import fullscreen from '../../shaders-glsl/fullscreen.glsl';
import noShadow from '../../shaders-glsl/no-shadow.glsl';
import output from '../../shaders-glsl/output.glsl';
import placeByRecord from '../../shaders-glsl/place-by-record.glsl';
import project from '../../shaders-glsl/project.glsl';
import standardSurface from '../../shaders-glsl/standard-surface.glsl';
import storeColor from '../../shaders-glsl/store-color.glsl';
import widen from '../../shaders-glsl/widen.glsl';
import type { Language } from './language';
import { glsl } from './glsl';

export const language: Language = {
  name: 'glsl',
  dialect: glsl,
  core: {
    beginSurface,
    beginVertex,
    brdf,
    cutOut,
    directLight,
    fullscreen,
    noShadow,
    output,
    placeByRecord,
    project,
    standardSurface,
    storeColor,
    widen,
  },
};

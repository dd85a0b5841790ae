import beginSurface from '../../shaders-wgsl/begin-surface.wgsl';
import beginVertex from '../../shaders-wgsl/begin-vertex.wgsl';
import reflected from '../../shaders-wgsl/brdf.wgsl';
import cutOut from '../../shaders-wgsl/cut-out.wgsl';
import applyDirectLight from '../../shaders-wgsl/direct-light.wgsl';
import coverTarget from '../../shaders-wgsl/fullscreen.wgsl';
import unshadowed from '../../shaders-wgsl/no-shadow.wgsl';
import writeOutput from '../../shaders-wgsl/output.wgsl';
import placeByRecord from '../../shaders-wgsl/place-by-record.wgsl';
import projectVertex from '../../shaders-wgsl/project.wgsl';
import applyStandardFactors from '../../shaders-wgsl/standard-surface.wgsl';
import storeColor from '../../shaders-wgsl/store-color.wgsl';
import pickCorner from '../../shaders-wgsl/widen.wgsl';
import type { Language } from './language';
import { wgsl } from './wgsl';

export const language: Language = {
  name: 'wgsl',
  dialect: wgsl,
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

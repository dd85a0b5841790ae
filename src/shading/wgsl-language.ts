import beginSurface from '../../shaders-wgsl/begin-surface.wgsl';
import beginVertex from '../../shaders-wgsl/begin-vertex.wgsl';
import brdf from '../../shaders-wgsl/brdf.wgsl';
import cutOut from '../../shaders-wgsl/cut-out.wgsl';
import directLight from '../../shaders-wgsl/direct-light.wgsl';
import fullscreen from '../../shaders-wgsl/fullscreen.wgsl';
import noShadow from '../../shaders-wgsl/no-shadow.wgsl';
import output from '../../shaders-wgsl/output.wgsl';
import placeByRecord from '../../shaders-wgsl/place-by-record.wgsl';
import project from '../../shaders-wgsl/project.wgsl';
import standardSurface from '../../shaders-wgsl/standard-surface.wgsl';
import storeColor from '../../shaders-wgsl/store-color.wgsl';
import widen from '../../shaders-wgsl/widen.wgsl';
import type { Language } from './language';
import { wgsl } from './wgsl';

export const language: Language = {
  name: 'wgsl',
  dialect: wgsl,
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

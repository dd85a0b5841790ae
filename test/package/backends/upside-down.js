import { wrap } from './wrap.js';

/** Keeps OpenGL's order of rows, bottom first. */
export default wrap('upside-down', (inner) => ({
  createPipeline: (descriptor) => inner.createPipeline({
    ...descriptor,
    // Only where there is depth, since two flipped passes would cancel.
    ...(descriptor.depth && {
      vertexShader: descriptor.vertexShader.replace('gl_Position=toClip(', '$&vec4(1,-1,1,1)*'),
      frontFace: descriptor.frontFace === 'ccw' ? 'cw' : 'ccw',
    }),
  }),
}));

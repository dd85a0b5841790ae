/** The keys of a texture's internal members. They stand apart so that code can check a value without the class. */
export const CONTENT = Symbol('content');
export const SAMPLER = Symbol('sampler');
export const IS_RENDER_TARGET = Symbol('isRenderTarget');

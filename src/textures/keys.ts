/** The keys of a texture's internal members. They stand apart so that code can check a value without the class. */
export const CONTENT = Symbol('content');
export const SAMPLER = Symbol('sampler');
export const DEVICE_COPY = Symbol('deviceCopy');
export const CREATE_QUEUE = Symbol('createQueue');
export const READ_PICTURE = Symbol('readPicture');
export const SAVED_PICTURE = Symbol('savedPicture');
export const OWN_COPY = Symbol('ownCopy');
export const DIMENSION = Symbol('dimension');

/**
 * Rendering in Node, with no browser. Importing it also lets every loader read files and decode images there.
 * @module diptych/node
 */
import { host } from '../base/host';
import { fetchOrRead, locate } from './files';
import { decodeImage } from './images';

export { createRenderer, type NodeRendererOptions } from './create-renderer';
export { encodePng } from './images';

Object.assign(host, { locate, fetch: fetchOrRead, decodeImage });

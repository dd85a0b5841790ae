/**
 * Says why a picture is black or a node is missing, what splits draws, and what holds memory.
 * @module diptych/debug
 */
export { explainDraws, type DrawFinding } from './draws';
export { explain } from './explain';
export type { Finding } from './finding';
export { explainMemory, type MemoryFinding } from './memory';
export { DebugOverlay, type DebugOverlayOptions } from './overlay';

/** The one place where the core meets the drivers. A page downloads only a driver that it is about to run. */
import { requestAdapter } from '../../backends/webgpu/adapter';
import type { BackendFactory } from '../backend';
import { invalid } from '../math/checks';

/** A built-in backend by name, or any backend by its factory. */
export type BackendChoice = 'webgpu' | 'webgl2' | BackendFactory;

/** A backend that may be tried. */
export interface Candidate {
  readonly choice: BackendChoice;
  readonly name: string;
  /** Rejects where the backend is sure not to start, at less cost than trying it. */
  check?(): Promise<unknown>;
  load(): Promise<BackendFactory>;
}

export function toCandidate(choice: BackendChoice): Candidate {
  if (choice === 'webgpu') {
    return {
      choice,
      name: choice,
      check: () => requestAdapter(),
      load: async () => (await import('../../backends/webgpu/index')).webgpu,
    };
  }
  if (choice === 'webgl2') {
    return {
      choice,
      name: choice,
      load: async () => (await import('../../backends/webgl2/index')).webgl2,
    };
  }
  if (!choice?.create) throw invalid('Renderer', 'the backend', choice, `'webgpu', 'webgl2' or a factory`);
  return { choice, name: choice.name, load: async () => choice };
}

import type * as NagaModule from 'naga-wasm';
import { DiptychError } from '../backend/error';

/** naga's complaint about some code. */
export interface Complaint {
  readonly reason: string;
  /** The lines that it points at, the most exact first. It names none for what GLSL lacks. */
  readonly lines: readonly number[];
}

/** The calls of naga that the plugin makes. */
export class Naga {
  readonly #module: typeof NagaModule;

  private constructor(module: typeof NagaModule) {
    this.#module = module;
  }

  static async load(): Promise<Naga> {
    try {
      return new Naga(await import('naga-wasm'));
    } catch (cause) {
      const message = 'diptych/rollup needs naga to translate WGSL. Run: npm install --save-dev naga-wasm';
      throw new DiptychError('load-failed', message, { cause });
    }
  }

  /** Undefined for valid WGSL. */
  check(wgsl: string): Complaint | undefined {
    let parsed: NagaModule.Module | undefined;
    try {
      this.#module.validate((parsed = this.#module.parseWgsl(wgsl))).free();
      return undefined;
    } catch (error) {
      return this.#complaint(error);
    } finally {
      parsed?.free();
    }
  }

  /** The GLSL ES 3.00 of a fragment entry point, with every function of the module, called or not. */
  translate(source: string, entryPoint: string): string | Complaint {
    const options = { version: '300 es', stage: 'fragment', entryPoint, flags: { includeUnusedItems: true } } as const;
    try {
      return this.#module.translate({ from: 'wgsl', to: 'glsl', source, options });
    } catch (error) {
      return this.#complaint(error);
    }
  }

  /** naga gives places and details only in a report for people, with a `^` under each place and a `=` before notes. */
  #complaint(error: unknown): Complaint {
    if (!(error instanceof this.#module.NagaError)) throw error;
    const report = error.formatted;
    const marked = [...report.matchAll(/^ *(\d+) │.*\n *│[ │]*\^/gm)].map(([, line]) => Number(line));
    const headed = [...report.matchAll(/┌─ \w+:(\d+)/g)].map(([, line]) => Number(line));
    const notes = [...report.matchAll(/^ *= (.*)/gm)].map(([, note]) => note);
    return { reason: [error.message, ...notes].join('. '), lines: [...marked.reverse(), ...headed] };
  }
}

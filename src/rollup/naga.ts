import type * as NagaModule from 'naga-wasm';
import { DiptychError } from '../backend/error';

/** An error that naga found in some code. */
export interface Diagnostic {
  readonly reason: string;
  /** The lines that it points at, the most exact first. There are none for a feature that GLSL lacks. */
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
      const message = 'The shader plugin needs naga to translate WGSL. Run: npm install --save-dev naga-wasm';
      throw new DiptychError('load-failed', message, { cause });
    }
  }

  /** Undefined for valid WGSL. */
  check(wgsl: string): Diagnostic | undefined {
    let parsed: NagaModule.Module | undefined;
    try {
      this.#module.validate((parsed = this.#module.parseWgsl(wgsl))).free();
      return undefined;
    } catch (error) {
      return this.#diagnostic(error);
    } finally {
      parsed?.free();
    }
  }

  /** The GLSL ES 3.00 of a fragment entry point, with every function of the module, called or not. */
  translate(source: string, entryPoint: string): string | Diagnostic {
    const options = { version: '300 es', stage: 'fragment', entryPoint, flags: { includeUnusedItems: true } } as const;
    try {
      return this.#module.translate({ from: 'wgsl', to: 'glsl', source, options });
    } catch (error) {
      return this.#diagnostic(error);
    }
  }

  /** naga gives places and details only in a report for people, with a `^` under each place and a `=` before notes. */
  #diagnostic(error: unknown): Diagnostic {
    if (!(error instanceof this.#module.NagaError)) throw error;
    const report = error.formatted;
    const marked = [...report.matchAll(/^ *(\d+) │.*\n *│[ │]*\^/gm)].map(([, line]) => Number(line));
    const headed = [...report.matchAll(/┌─ \w+:(\d+)/g)].map(([, line]) => Number(line));
    const notes = [...report.matchAll(/^ *= (.*)/gm)].map(([, note]) => note);
    return { reason: [error.message, ...notes].join('. '), lines: [...marked.reverse(), ...headed] };
  }
}

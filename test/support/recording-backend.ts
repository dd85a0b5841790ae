/**
 * A backend that draws nothing, so that the core runs in Node. It records what it is asked, and throws where that
 * breaks a rule of the interface, which a real driver would take on trust.
 */
import type { Backend, BackendFactory, Canvas, Limits, Resource, ShaderLanguage } from '../../src/backend';
import type { BufferDescriptor, Pass, PipelineDescriptor, PipelineFailure, TextureDescriptor } from '../../src/backend';
import { DiptychError } from '../../src/backend';
import { checkPass, checkSurfaceOrder, copyPass, paint, surfaceOf } from './recording/passes';
import { checkBindings, checkPipeline } from './recording/pipelines';
import type { Recorded, RecordedBuffer, RecordedPass, RecordedSurface, RecordedTexture } from './recording/records';
import { BrokenRule, demand, live } from './recording/records';
import { checkBuffer, checkTexture, readPixels, writeBuffer, writeTexture } from './recording/resources';

interface RecordingOptions {
  readonly name?: string;
  readonly shaderLanguage?: ShaderLanguage;
  /** Default: the least that any device has, but with multisampled float targets. */
  readonly limits?: Partial<Limits>;
  /** Stands in for the compiler. */
  readonly compile?: (descriptor: PipelineDescriptor) => PipelineFailure | undefined;
  /** Says which allocations fail. */
  readonly outOfMemory?: (descriptor: BufferDescriptor | TextureDescriptor) => boolean;
}

type Counts = Record<Exclude<Resource['kind'], 'surface'>, number>;

const LIMITS: Limits = {
  maxTextureSize: 2048,
  maxTextureSize3d: 256,
  maxAnisotropy: 1,
  maxBufferSize: 2 ** 28,
  floatSamples: 4,
  float32Drawable: false,
  floatDepthStencil: false,
  zeroToOneDepth: false,
  compressedFormats: [],
};

/** Enough of an `OffscreenCanvas` for a renderer with one backend. */
export function fakeCanvas(width = 64, height = 64): Canvas {
  return Object.assign(new EventTarget(), { width, height, getContext: () => null }) as unknown as Canvas;
}

/** One record for every backend that it creates, so that a test can follow a renderer through a recovery. */
export class RecordingBackend implements BackendFactory {
  readonly name: string;
  /** The methods called since `reset`, by name. */
  calls: string[] = [];
  /** The passes submitted since `reset`, each with a copy of the draws that it ran. */
  passes: RecordedPass[] = [];
  /** The surfaces shown since `reset`: one entry for each submit that drew to one. */
  presented: RecordedSurface[] = [];
  /** The writes to buffers and textures since `reset`. */
  uploads: { kind: 'buffer' | 'texture'; label: string; bytes: number }[] = [];
  /** The resources made since `reset`. Each has its descriptor's fields, and a buffer has its `bytes`. */
  created: Recorded[] = [];
  /** What has been neither released nor disposed with its backend. */
  readonly resources = new Set<Recorded>();
  /** Every rule broken so far, in case the core caught what was thrown. `finish` reports them too. */
  readonly faults: string[] = [];

  readonly #options: RecordingOptions;
  #lose: ((cause: string) => void) | undefined;

  constructor(options: RecordingOptions = {}) {
    this.name = options.name ?? 'recording';
    this.#options = options;
  }

  get draws(): RecordedPass['draws'] {
    return this.passes.flatMap((pass) => pass.draws);
  }

  get live(): Counts {
    const counts = { buffer: 0, texture: 0, bindings: 0, pipeline: 0 };
    for (const { kind } of this.resources) if (kind !== 'surface') counts[kind]++;
    return counts;
  }

  /** The bytes written since `reset`, in all or to what has a matching label. */
  uploaded(label: string | RegExp = ''): number {
    const matches = (text: string): boolean => (typeof label === 'string' ? text.includes(label) : label.test(text));
    return this.uploads.reduce((sum, upload) => sum + (matches(upload.label) ? upload.bytes : 0), 0);
  }

  reset(): void {
    this.calls = [];
    this.passes = [];
    this.presented = [];
    this.uploads = [];
    this.created = [];
  }

  /** Loses the backend that was created last. */
  lose(cause = 'The test lost the device.'): void {
    this.#lose?.(cause);
  }

  readonly create: BackendFactory['create'] = async ({ signal, onAllocationFailure }) => {
    signal.throwIfAborted();
    const { shaderLanguage = 'wgsl', compile, outOfMemory } = this.#options;
    const limits = { ...LIMITS, ...this.#options.limits };
    const owned = new Set<Recorded>();
    const unreported: string[] = [];
    let running = true;

    const make = <Fields extends Pick<Recorded, 'kind'>>(fields: Fields): Fields => {
      const resource = fields as unknown as Recorded;
      if (!running) return fields;
      for (const set of [owned, this.resources]) set.add(resource);
      this.created.push(resource);
      return fields;
    };
    const allocate = <Fields extends RecordedBuffer | RecordedTexture>(fields: Fields): Fields => {
      if (outOfMemory?.(fields)) queueMicrotask(() => onAllocationFailure?.({ resource: fields, label: fields.label }));
      return make(fields);
    };
    const free = (resource: Recorded): void => [owned, this.resources].forEach((set) => set.delete(resource));
    const stop = (): void => {
      running = false;
      owned.forEach(free);
    };

    const methods: Omit<Backend, 'shaderLanguage' | 'gpuName' | 'limits' | 'copiesToSurfaces' | 'lost'> = {
      createBuffer(descriptor) {
        checkBuffer(descriptor, limits);
        return allocate({ kind: 'buffer', ...descriptor, bytes: new Uint8Array(descriptor.size) });
      },
      writeBuffer: (handle, ...write) => {
        if (!running) return;
        const buffer = live(owned, handle, 'buffer');
        this.uploads.push({ kind: 'buffer', label: buffer.label, bytes: writeBuffer(buffer, ...write) });
      },
      createTexture: (descriptor) =>
        allocate({ kind: 'texture', ...checkTexture(descriptor, limits), fill: [0, 0, 0, 0], discarded: new Set() }),
      writeTexture: (handle, source, region) => {
        if (!running) return;
        const texture = live(owned, handle, 'texture');
        this.uploads.push({ kind: 'texture', label: texture.label, bytes: writeTexture(texture, source, region) });
      },
      createPipeline(descriptor) {
        checkPipeline(descriptor, limits);
        const failure = compile?.(descriptor);
        return make({ kind: 'pipeline', ...descriptor, failure, compiled: Promise.resolve(failure) });
      },
      createBindings(descriptor) {
        if (running) checkBindings(descriptor, owned);
        const resources = descriptor.resources.map((resource) => ('kind' in resource ? resource : { ...resource }));
        return make({ kind: 'bindings', ...descriptor, resources });
      },
      createSurface: (descriptor) => make({ kind: 'surface', label: 'Surface', ...descriptor }),
      release(resource) {
        if (running) free(live(owned, resource, resource?.kind));
      },
      submit: (passes: readonly Pass[], count) => {
        demand(Number.isInteger(count) && count >= 0 && count <= passes.length, 'A submit', `has no ${count} passes`);
        if (!running) return;
        const submitted = passes.slice(0, count);
        checkSurfaceOrder(submitted);
        this.presented.push(...new Set(submitted.flatMap((pass) => surfaceOf(pass) ?? [])));
        for (const pass of submitted) {
          checkPass(pass, owned, limits);
          const copy = copyPass(pass);
          paint(copy);
          this.passes.push(copy);
        }
      },
      readPixels(handle, region) {
        if (!running) return Promise.reject(new DiptychError('device-lost', 'The device was lost.'));
        return Promise.resolve(readPixels(live(owned, handle, 'texture'), region));
      },
      finish: async () => unreported.splice(0),
      dispose: stop,
    };

    const recorded = Object.entries(methods).map(([name, method]) => [
      name,
      (...args: never[]): unknown => {
        this.calls.push(name);
        try {
          return (method as (...args: never[]) => unknown)(...args);
        } catch (error) {
          if (error instanceof BrokenRule) for (const list of [this.faults, unreported]) list.push(error.message);
          throw error;
        }
      },
    ]);
    const lost = new Promise<string>((resolve) => {
      this.#lose = (cause) => {
        if (running) resolve(cause);
        stop();
      };
    });
    const facts = { shaderLanguage, gpuName: '', limits, copiesToSurfaces: false, lost };
    return { ...facts, ...(Object.fromEntries(recorded) as typeof methods) };
  };
}

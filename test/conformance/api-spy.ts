/** Watches WebGPU and WebGL2 from outside the library, so that leaks are counted where they happen. */

/** By interface name: `GPUDevice`, `GPUBuffer`, `WebGLTexture` and so on. Zeros are left out. */
export type ObjectCounts = Record<string, number>;

export interface ApiSpy {
  /** What has been created and not yet freed. A destroyed device or a lost context takes its objects with it. */
  live(): ObjectCounts;
  /** Everything ever created, including what WebGPU can't free by hand, such as pipelines and bind groups. */
  created(): ObjectCounts;
  /** Loses the newest live device or context, as a driver crash would. Returns a function that restores a context. */
  lose(): () => void;
}

type Owner = GPUDevice | WebGL2RenderingContext;

const FREEING_TIME = 3000;
const GPU_FREED_BY_HAND = ['Buffer', 'Texture', 'QuerySet'];
const GPU_COLLECTED = ['Sampler', 'BindGroup', 'BindGroupLayout', 'PipelineLayout', 'ShaderModule', 'RenderPipeline'];
const GL_OBJECTS = ['Buffer', 'Texture', 'Sampler', 'Framebuffer', 'Renderbuffer', 'Program', 'Shader', 'Query'];

/** Calls `observe` after each call of a method. */
export function afterCall<Self, Result>(
  target: Self,
  method: string,
  observe: (self: Self, result: Result, args: unknown[]) => void,
): void {
  const methods = target as Record<string, (...args: unknown[]) => Result>;
  const original = methods[method];
  methods[method] = function (this: Self, ...args: unknown[]): Result {
    const result = original.apply(this, args);
    observe(this, result, args);
    return result;
  };
}

function add(counts: ObjectCounts, kind: string, amount: number): void {
  counts[kind] = (counts[kind] ?? 0) + amount;
  if (counts[kind] === 0) delete counts[kind];
}

class Spy implements ApiSpy {
  readonly #created: ObjectCounts = {};
  /** Live devices and contexts, oldest first, each with what it holds. */
  readonly #owners = new Map<Owner, ObjectCounts>();
  /** Weak, so that the spy keeps nothing from being collected. */
  readonly #objects = new WeakMap<object, () => void>();
  readonly #knownContexts = new WeakSet<WebGL2RenderingContext>();
  readonly #getExtension = globalThis.WebGL2RenderingContext?.prototype.getExtension;

  constructor() {
    if ('GPUDevice' in globalThis) this.#watchWebGpu();
    if ('WebGL2RenderingContext' in globalThis) this.#watchWebGl();
  }

  live(): ObjectCounts {
    const total: ObjectCounts = {};
    for (const owner of this.#liveOwners()) {
      for (const [kind, count] of Object.entries(this.#owners.get(owner)!)) add(total, kind, count);
    }
    return total;
  }

  created(): ObjectCounts {
    return { ...this.#created };
  }

  lose(): () => void {
    const owner = this.#liveOwners().pop();
    if (!owner) throw new Error('There is no live device or context to lose.');
    if ('destroy' in owner) {
      owner.destroy();
      return () => {};
    }
    const extension = Reflect.apply(this.#getExtension, owner, ['WEBGL_lose_context']) as WEBGL_lose_context;
    extension.loseContext();
    return () => extension.restoreContext();
  }

  #liveOwners(): Owner[] {
    for (const owner of this.#owners.keys()) {
      if ('isContextLost' in owner && owner.isContextLost()) this.#owners.delete(owner);
    }
    return [...this.#owners.keys()];
  }

  #addOwner(owner: Owner, kind: string): void {
    this.#liveOwners();
    add(this.#created, kind, 1);
    this.#owners.set(owner, { [kind]: 1 });
  }

  #addObject(owner: Owner, object: object | null, kind: string): void {
    const counts = this.#owners.get(owner);
    if (!object || !counts) return;
    add(this.#created, kind, 1);
    add(counts, kind, 1);
    this.#objects.set(object, () => add(counts, kind, -1));
  }

  #free(object: object): void {
    this.#objects.get(object)?.();
    this.#objects.delete(object);
  }

  #watchWebGpu(): void {
    afterCall(GPUAdapter.prototype, 'requestDevice', (_, request: Promise<GPUDevice>) => {
      const watch = (device: GPUDevice): void => {
        this.#addOwner(device, 'GPUDevice');
        void device.lost.then(() => this.#owners.delete(device));
      };
      // A rejection is the caller's to handle.
      request.then(watch, () => {});
    });
    const devices = GPUDevice.prototype;
    afterCall(devices, 'destroy', (device) => this.#owners.delete(device));
    for (const kind of GPU_FREED_BY_HAND) {
      afterCall(devices, `create${kind}`, (device, object: object) => this.#addObject(device, object, `GPU${kind}`));
      afterCall(Reflect.get(globalThis, `GPU${kind}`).prototype, 'destroy', (object: object) => this.#free(object));
    }
    for (const kind of GPU_COLLECTED) afterCall(devices, `create${kind}`, () => add(this.#created, `GPU${kind}`, 1));
    afterCall(devices, 'createRenderPipelineAsync', () => add(this.#created, 'GPURenderPipeline', 1));
  }

  #watchWebGl(): void {
    for (const canvasClass of [globalThis.HTMLCanvasElement, globalThis.OffscreenCanvas].filter(Boolean)) {
      afterCall(canvasClass.prototype, 'getContext', (canvas, gl) => {
        if (!(gl instanceof WebGL2RenderingContext) || this.#knownContexts.has(gl)) return;
        // The context through which images are decoded belongs to no renderer, and lasts as long as the page.
        if (Reflect.get(canvas, 'id') === 'diptych-image-reader') return;
        this.#knownContexts.add(gl);
        const begin = (): void => this.#addOwner(gl, 'WebGL2RenderingContext');
        canvas.addEventListener('webglcontextrestored', begin, { capture: true });
        begin();
      });
    }
    const watch = (create: string, remove: string, kind: string): void => {
      const contexts = WebGL2RenderingContext.prototype;
      afterCall(contexts, create, (gl, object: object | null) => this.#addObject(gl, object, kind));
      afterCall(contexts, remove, (_gl, _result, [object]) => this.#free(object as object));
    };
    for (const kind of GL_OBJECTS) watch(`create${kind}`, `delete${kind}`, `WebGL${kind}`);
    watch('createVertexArray', 'deleteVertexArray', 'WebGLVertexArrayObject');
    watch('fenceSync', 'deleteSync', 'WebGLSync');
  }
}

let spy: ApiSpy | undefined;

/** Starts watching at the first call, in a page or a worker, and sees only what is created from then on. */
export function spyOnGraphics(): ApiSpy {
  return (spy ??= new Spy());
}

/** As `describeGrowth` from `before` to now, but it gives a driver that frees its device late some seconds to do so. */
export async function describeLeaks(before: ObjectCounts): Promise<string> {
  const deadline = Date.now() + FREEING_TIME;
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve));
    const leaks = describeGrowth(before, spyOnGraphics().live());
    if (!leaks || Date.now() > deadline) return leaks;
  }
}

/** Lists what there is more of in `after`, as in `2 GPUBuffer, 1 GPUTexture`. Empty if nothing grew. */
export function describeGrowth(before: ObjectCounts, after: ObjectCounts): string {
  return Object.entries(after)
    .filter(([kind, count]) => count > (before[kind] ?? 0))
    .map(([kind, count]) => `${count - (before[kind] ?? 0)} ${kind}`)
    .join(', ');
}

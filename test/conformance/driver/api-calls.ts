/** Sees and changes the calls that a backend makes to its graphics API, for the rules that no picture shows. */
import type { Rig } from './rig';

/** Stands in for a method. `call` runs the original. */
type Interceptor = (call: () => unknown, ...args: never[]) => unknown;

/** The backend's WebGL2 context, if it has one on its canvas. */
export function webgl2Of({ canvas }: Rig): WebGL2RenderingContext | null {
  return (canvas as HTMLCanvasElement).getContext('webgl2');
}

export function usesWebGpu({ canvas }: Rig): boolean {
  return !!canvas.getContext('webgpu');
}

/** Replaces some methods of an object until the function that it returns is called. */
export function intercept(target: object, interceptors: Record<string, Interceptor>): () => void {
  const restorers = Object.entries(interceptors).map(([name, interceptor]) => {
    const own = Object.getOwnPropertyDescriptor(target, name);
    const original = Reflect.get(target, name) as (...args: never[]) => unknown;
    function value(this: object, ...args: never[]): unknown {
      return interceptor.call(this, () => original.apply(this, args), ...args);
    }
    Object.defineProperty(target, name, { value, configurable: true, writable: true });
    return () => (own ? Object.defineProperty(target, name, own) : Reflect.deleteProperty(target, name));
  });
  return () => restorers.forEach((restore) => restore());
}

/** Runs `work`, and calls `observe` before each call that it makes to one of these methods. */
export function watchCalls(
  target: object,
  names: readonly string[],
  observe: (name: string, ...args: never[]) => void,
  work: () => void,
): void {
  const watcher = (name: string): Interceptor => (call, ...args) => {
    observe(name, ...args);
    return call();
  };
  const restore = intercept(target, Object.fromEntries(names.map((name) => [name, watcher(name)])));
  try {
    work();
  } finally {
    restore();
  }
}

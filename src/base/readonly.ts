/** Defines a field that throws when it is assigned, as `readonly` alone doesn't. It reads as fast as any field. */
export function defineReadonly<T, Name extends keyof T>(holder: T, name: Name, value: T[Name]): void {
  Object.defineProperty(holder, name, { value, enumerable: true });
}

/**
 * The base of every public class that has private fields, which can't be reached through a proxy. Vue wraps an object
 * in one to watch it, unless the object has a tag of its own.
 */
export abstract class Stateful {
  get [Symbol.toStringTag](): string {
    return 'DiptychObject';
  }
}

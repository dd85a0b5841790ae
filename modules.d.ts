/** Modules that the build supplies. */

declare module '*.wgsl' {
  const source: string;
  export default source;
}

declare module '*.glsl' {
  const source: string;
  export default source;
}

/** Every `.ts` file in a folder but its index, in order of name. */
declare module 'folder:*' {
  const modules: unknown[];
  export default modules;
}

/** Starts a decoder that was compiled to WebAssembly. */
declare module 'emscripten:*' {
  export default function start(): Promise<unknown>;
}

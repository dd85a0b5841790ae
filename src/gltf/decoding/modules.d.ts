/** Modules that the build supplies for the decoders. */

/** A decoder's WebAssembly, in base 64. */
declare module 'wasm:*' {
  const base64: string;
  export default base64;
}

/** A module and all that it imports, as the text of one classic script. */
declare module 'worker:*' {
  const script: string;
  export default script;
}

declare module 'emscripten:draco' {
  export default function start(wasm: string): Promise<unknown>;
}

declare module 'emscripten:basis' {
  export default function start(wasm: string): Promise<unknown>;
}

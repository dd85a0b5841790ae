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

/** The package's main file is CommonJS, though it says otherwise, and only that one has types. */
declare module 'wgsl_reflect/wgsl_reflect.module.js' {
  export * from 'wgsl_reflect';
}

/**
 * The module for a shader source under Vite's dev server. It runs again after each edit, and then tells the classes
 * that were defined from it. Those that import it are not run again, so it keeps exporting the first object.
 */
export function hotModule(json: string): string {
  return `
    const kept = import.meta.hot?.data ?? {};
    const source = (kept.source ??= {});
    const listeners = (kept.listeners ??= []);
    const replaced = source.wgsl;
    Object.assign(source, ${json});
    if (import.meta.hot) {
      import.meta.hot.accept();
      source.onEdit = (listener) => listeners.push(listener);
      for (const listener of listeners) listener(source, replaced);
    }
    export default source;`;
}

/** webpack takes a loader by its path, so this is a file of its own in the package. */
import { shaderJson } from './shader-module';

interface LoaderContext {
  readonly resourcePath: string;
  getOptions(): { types: boolean };
}

export default async function load(this: LoaderContext, text: string): Promise<string> {
  return `export default ${await shaderJson(text, this.resourcePath, this.getOptions().types)};`;
}

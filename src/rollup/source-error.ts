/** Something wrong with a WGSL file. The plugin adds the file's name. */
export class SourceError extends Error {
  readonly line: number;

  constructor(line: number, reason: string) {
    super(reason);
    this.line = line;
  }
}

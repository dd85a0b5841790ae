/** Every error that Diptych raises. Programs branch on `code`; the message names the object, the cause and the cure. */
export class DiptychError extends Error {
  override readonly name = 'DiptychError';
  /** Stable between releases. */
  readonly code: string;
  /** The object at fault, such as a mesh, where there is one. */
  readonly subject: object | undefined;
  /** Where one frame met several faults with this code, all but the first, whose subject this error has. */
  readonly others: readonly DiptychError[];

  constructor(code: string, message: string, options?: ErrorOptions & { subject?: object; others?: DiptychError[] }) {
    super(message);
    // Chrome 92 ignores the `cause` option of the Error constructor.
    if (options && 'cause' in options) {
      Object.defineProperty(this, 'cause', { value: options.cause, writable: true, configurable: true });
    }
    this.code = code;
    this.subject = options?.subject;
    this.others = options?.others ?? [];
  }
}

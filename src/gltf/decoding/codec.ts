/** What a decoder looks like, on whichever thread it runs. */

/** Each array has a buffer of its own, which a worker hands over without a copy. */
export interface Decoded {
  readonly arrays: readonly Uint8Array<ArrayBuffer>[];
}

/** Throws if the bytes are damaged. The request and the result must survive a structured clone. */
export type Codec<Request, Result extends Decoded> = (bytes: Uint8Array, request: Request) => Result;

/** Takes the decoder's WebAssembly, in base 64. */
export type StartCodec<Request, Result extends Decoded> = (wasm: string) => Promise<Codec<Request, Result>>;

/** A worker's first message is the WebAssembly. Each later one is a task. */
export type WorkerMessage<Request> = string | { readonly bytes: Uint8Array; readonly request: Request };

/** A worker's answer to each message. */
export interface WorkerReply<Result> {
  readonly result?: Result;
  readonly failure?: string;
}

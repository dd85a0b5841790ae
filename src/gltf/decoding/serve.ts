import type { Codec, Decoded, StartCodec, WorkerMessage, WorkerReply } from './codec';

/** Makes this worker run a decoder. It is sent a message only once it has answered the one before. */
export function serve<Request, Result extends Decoded>(start: StartCodec<Request, Result>): void {
  let decode: Codec<Request, Result>;
  self.onmessage = async ({ data }: MessageEvent<WorkerMessage<Request>>) => {
    try {
      if (typeof data === 'string') {
        decode = await start(data);
        reply({});
      } else {
        reply({ result: decode(data.bytes, data.request) });
      }
    } catch (error) {
      reply({ failure: (error as Error)?.message ?? String(error) });
    }
  };
}

function reply(answer: WorkerReply<Decoded>): void {
  // A worker's `postMessage` has the form of a `Worker`'s, and the types here are a window's.
  (self as unknown as Worker).postMessage(answer, answer.result?.arrays.map(({ buffer }) => buffer) ?? []);
}

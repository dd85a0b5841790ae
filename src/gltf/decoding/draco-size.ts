const VERSION_AT = 5;
const METHOD_AT = 8;
const FLAGS_END = 11;
const HAS_METADATA = 0x80;
const EDGEBREAKER = 1;

/**
 * The faces and vertices that a Draco stream announces. The decoder allocates by these and not by the accessors, and
 * offers no way to ask first. glTF allows only version 2.2 of the stream; any other gives nothing.
 */
export function dracoCounts(bytes: Uint8Array): { faces: number; vertices: number } | undefined {
  if (bytes[VERSION_AT] !== 2 || bytes[VERSION_AT + 1] !== 2) return undefined;
  let at = FLAGS_END;

  const readCount = (): number => {
    let value = 0;
    for (let scale = 1; at < bytes.length; scale *= 0x80) {
      value += (bytes[at] & 0x7f) * scale;
      if (bytes[at++] < 0x80) break;
    }
    return value;
  };
  const repeat = (step: () => void): void => {
    for (let left = readCount(); left > 0 && at < bytes.length; left--) step();
  };
  const skip = (length: number): void => {
    at += length;
  };
  const skipMetadata = (): void => {
    repeat(() => {
      skip(bytes[at++]);
      skip(readCount());
    });
    repeat(() => {
      skip(bytes[at++]);
      skipMetadata();
    });
  };

  if (bytes[FLAGS_END - 1] & HAS_METADATA) {
    repeat(() => {
      readCount();
      skipMetadata();
    });
    skipMetadata();
  }
  if (bytes[METHOD_AT] !== EDGEBREAKER) return { faces: readCount(), vertices: readCount() };
  skip(1);
  return { vertices: readCount(), faces: readCount() };
}

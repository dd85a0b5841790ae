/** GPUs may round either way. */
export const near = (bytes, within = 1) => bytes.map((byte) => expect.closeTo(byte, -Math.log10(2 * within + 1)));

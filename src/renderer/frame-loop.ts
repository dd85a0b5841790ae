/** Draws one frame. Both arguments are in seconds: since the loop's first frame, and since the frame before. */
export type FrameCallback = (seconds: number, delta: number) => void;

/** Calls `frame` on every animation frame, even after it throws, until the returned function is called. */
export function startFrameLoop(frame: FrameCallback, failed: (error: Error) => void): () => void {
  let origin: number | undefined;
  let previous = 0;
  const tick = (milliseconds: number): void => {
    // Asked for first, so that `frame` can cancel it.
    request = requestAnimationFrame(tick);
    const seconds = (milliseconds - (origin ??= milliseconds)) / 1000;
    try {
      frame(seconds, seconds - previous);
    } catch (error) {
      failed(error as Error);
    }
    previous = seconds;
  };
  let request = requestAnimationFrame(tick);
  return () => cancelAnimationFrame(request);
}

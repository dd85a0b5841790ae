/** In milliseconds. A hidden page has no animation frames, and neither has every worker. */
const LONGEST_WAIT = 2000;

/** Resolves once an animation loop that is still running has had its next turn. */
export function afterNextFrame(): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(resolve, LONGEST_WAIT);
    globalThis.requestAnimationFrame?.(() => resolve(clearTimeout(timer)));
  });
}

/** Holds each channel until its message arrives, so that no browser can collect it first. */
const waiting = new Set<MessageChannel>();

/**
 * Resolves in a task of its own, so that the page can draw and take input first. A message stands in for a timer, which
 * a hidden tab would hold back for a second or more.
 */
export function nextTask(): Promise<void> {
  return new Promise((resolve) => {
    // jsdom, in which apps run their tests, has no channels.
    if (typeof MessageChannel !== 'function') {
      setTimeout(resolve);
      return;
    }
    const channel = new MessageChannel();
    waiting.add(channel);
    channel.port1.onmessage = () => {
      waiting.delete(channel);
      // An open port would keep Node from exiting.
      channel.port1.close();
      resolve();
    };
    channel.port2.postMessage(undefined);
  });
}

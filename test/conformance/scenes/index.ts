import topics from 'folder:.';
import type { ConformanceScene } from '../scene';

/** The whole suite. A topic joins by being a file in this folder that exports `scenes`. */
export const scenes: readonly ConformanceScene[] = (topics as { scenes?: ConformanceScene[] }[]).flatMap(
  (topic) => topic.scenes ?? [],
);

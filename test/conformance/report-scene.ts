import { pictureToUrl } from './picture';
import type { SceneReport } from './report';
import { runScene, type RunOptions } from './run-scene';
import type { ConformanceScene } from './scene';

/** Like `runScene`, but resolves with plain data for a `Report`: it times the scene, and encodes its pictures. */
export async function reportScene(scene: ConformanceScene, options: RunOptions): Promise<SceneReport> {
  const start = performance.now();
  const { name, failures, pictures, comparisons } = await runScene(scene, options);
  return {
    name,
    seconds: Math.round(performance.now() - start) / 1000,
    failures,
    pictures: pictures.map(({ label, picture }) => ({ label, png: pictureToUrl(picture) })),
    comparisons: comparisons.map(({ picture, ...figures }) => ({ ...figures, png: picture && pictureToUrl(picture) })),
  };
}

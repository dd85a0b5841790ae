import { DiptychError } from '../backend/error';
import { FullscreenPass } from '../gpu/fullscreen-pass';
import type { Gpu } from '../gpu/gpu';
import { ScratchTexture } from '../gpu/scratch-texture';
import { outputShader, type ToneMapping } from './output';

/**
 * Proves that a new backend draws, for some start without complaint and then show nothing. It carries one white pixel
 * through the output pass, whose pipeline the first frame needs anyway.
 */
export async function selfTest(gpu: Gpu, toneMapping: ToneMapping): Promise<void> {
  const light = new ScratchTexture(gpu, 'Test light');
  const screen = new ScratchTexture(gpu, 'Test screen');
  const output = new FullscreenPass(gpu, outputShader(toneMapping));
  try {
    gpu.begin();
    const white = light.fit('rgba8unorm-srgb', 1, 1);
    gpu.queue({ label: 'Test', colors: [{ target: white.handle, clear: [1, 1, 1, 1] }], draws: [], drawCount: 0 });
    output.settings.set('gain', 1);
    output.read(0, white);
    output.queue(screen.fit('rgba8unorm', 1, 1));
    gpu.submit();

    const pipeline = output.compile('rgba8unorm');
    const [{ data }] = await Promise.all([gpu.backend.readPixels(screen.current!.handle), pipeline.compiled]);
    if (pipeline.failure) throw new DiptychError('first-pipeline-failed', pipeline.failure.message);
    if (data[0] < 128) {
      throw new DiptychError('draws-nothing', 'The backend started, but its test pixel came out blank.');
    }
  } finally {
    for (const part of [output, light, screen]) part.release();
  }
}

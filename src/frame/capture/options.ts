import { checkInteger, checkNumber, invalid } from '../../math/checks';
import { checkOptions, type OptionKinds } from '../../math/options';
import { MAX_TEXTURE_SIDE } from '../../textures/content';

export interface CaptureOptions {
  /** In pixels: at most 32,768 a side, and 2²⁸ in all. */
  width: number;
  height: number;
  /** Whether the picture is transparent where the scene has no background. Default: as the renderer's canvas. */
  alpha?: boolean;
  /** The picture's pixels for each CSS pixel, in which lines and points are sized. Default 1. */
  pixelRatio?: number;
}

const OWNER = 'capture';
const CAPTURE_OPTIONS: OptionKinds<CaptureOptions> = {
  width: 'number',
  height: 'number',
  alpha: 'boolean',
  pixelRatio: 'number',
};
/** The picture is one array, and browsers give none much over a gibibyte. */
const MAX_PIXELS = 2 ** 28;

export function checkCaptureOptions(options: CaptureOptions, defaultAlpha: boolean): Required<CaptureOptions> {
  const { width, height, alpha = defaultAlpha, pixelRatio = 1 } = checkOptions(OWNER, options, CAPTURE_OPTIONS);
  checkInteger(OWNER, 'width', width, 1, MAX_TEXTURE_SIDE);
  checkInteger(OWNER, 'height', height, 1, MAX_TEXTURE_SIDE);
  if (width * height > MAX_PIXELS) {
    throw invalid(OWNER, 'the size', `${width}×${height}`, `at most ${MAX_PIXELS} pixels`);
  }
  checkNumber(OWNER, 'pixelRatio', pixelRatio, 0.01);
  return { width, height, alpha, pixelRatio };
}

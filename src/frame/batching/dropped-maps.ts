import type { Material } from '../../materials/material';
import { MAX_TEXTURES, type MaterialLayout } from '../../shading/material-layout';
import type { DrawContext } from './draw-context';

/** Warns, if a material is seen without some of its maps. */
export function warnOfDroppedMaps({ gpu, setup }: DrawContext, material: Material, { dropped }: MaterialLayout): void {
  if (!dropped.length || setup.kind === 'shadow') return;
  const cause = `${material} is drawn without its ${dropped.join(' and ')}, since a draw has ${MAX_TEXTURES} textures.`;
  const warning = { code: 'too-many-maps', message: `${cause} Pack its maps into fewer images.`, subject: material };
  const { listener } = gpu.client;
  queueMicrotask(() => listener.warned?.(warning));
}

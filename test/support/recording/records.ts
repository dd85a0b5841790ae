/** What the recording backend hands out as handles, and how it refuses a call. */
import type { BindingsDescriptor, BufferDescriptor, Draw, Pass, TextureDescriptor } from '../../../src/backend';
import type { PipelineDescriptor, PipelineFailure, PipelineHandle, SurfaceDescriptor } from '../../../src/backend';

export interface RecordedBuffer extends BufferDescriptor {
  readonly kind: 'buffer';
  readonly bytes: Uint8Array;
}

export interface RecordedTexture extends Required<TextureDescriptor> {
  readonly kind: 'texture';
  /** The RGBA that every pixel reads as. */
  fill: number[];
  /** The levels and layers that a pass has discarded, each as `mip,layer`. */
  readonly discarded: Set<string>;
}

export interface RecordedSurface extends SurfaceDescriptor {
  readonly kind: 'surface';
  readonly label: string;
}

interface RecordedBindings extends BindingsDescriptor {
  readonly kind: 'bindings';
}

export interface RecordedPipeline extends PipelineDescriptor, PipelineHandle {
  readonly failure: PipelineFailure | undefined;
}

export type Recorded = RecordedBuffer | RecordedTexture | RecordedBindings | RecordedPipeline | RecordedSurface;

export interface RecordedDraw extends Draw {
  pipeline: RecordedPipeline;
  readonly bindings: RecordedBindings[];
  readonly vertexBuffers: RecordedBuffer[];
  indexBuffer: RecordedBuffer | undefined;
}

export interface RecordedPass extends Pass {
  draws: RecordedDraw[];
}

export class BrokenRule extends Error {
  override readonly name = 'BrokenRule';
}

export function demand(holds: unknown, subject: string, fault: string): asserts holds {
  if (!holds) throw new BrokenRule(`${subject}: ${fault}.`);
}

export function isWhole(value: number, least: number, most: number, multiple = 1): boolean {
  return Number.isInteger(value / multiple) && value >= least && value <= most;
}

/** The record behind a handle, which must be one of `owned`. */
export function live<Kind extends Recorded['kind']>(
  owned: ReadonlySet<Recorded>,
  handle: unknown,
  kind: Kind,
): Extract<Recorded, { kind: Kind }> {
  const resource = handle as Recorded | undefined;
  demand(resource && resource.kind === kind, resource?.label ?? String(handle), `is no ${kind}`);
  demand(owned.has(resource), resource.label, `this ${kind} has been released, or is another backend's`);
  return resource as Extract<Recorded, { kind: Kind }>;
}

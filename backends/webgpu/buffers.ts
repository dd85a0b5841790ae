import type { BufferDescriptor, BufferHandle } from '../../src/backend';
import { BUFFER_COPY_DST, BUFFER_USAGES } from './enums';

export interface DriverBuffer extends BufferHandle {
  readonly raw: GPUBuffer;
}

export function createBuffer(device: GPUDevice, { label, size, usage }: BufferDescriptor): DriverBuffer {
  return { kind: 'buffer', raw: device.createBuffer({ label, size, usage: BUFFER_USAGES[usage] | BUFFER_COPY_DST }) };
}

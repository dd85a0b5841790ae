/** The WebGPU driver. */
import type { BackendFactory } from '../../src/backend';
import { requestAdapter } from './adapter';
import { factoryOn } from './start';

/** Draws with WebGPU, in compatibility mode where the device offers nothing more. */
export const webgpu: BackendFactory = factoryOn(requestAdapter);

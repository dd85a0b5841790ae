/** The backend interface as a specification: its rules and fields, each checked on a bare backend. */
import type { DriverCheck } from './check';
import { bindings } from './checks/bindings';
import { buffers } from './checks/buffers';
import { calls } from './checks/calls';
import { coordinates } from './checks/coordinates';
import { depth } from './checks/depth';
import { draws } from './checks/draws';
import { failures } from './checks/failures';
import { formats } from './checks/formats';
import { lifetime } from './checks/lifetime';
import { passes } from './checks/passes';
import { pipelines } from './checks/pipelines';
import { samplers } from './checks/samplers';
import { stencil } from './checks/stencil';
import { surfaces } from './checks/surfaces';
import { textures } from './checks/textures';
import { transfers } from './checks/transfers';

export type { DriverCheck };
export { DriverChecker } from './checker';

export const driverChecks: readonly DriverCheck[] = [
  ...coordinates,
  ...buffers,
  ...draws,
  ...bindings,
  ...pipelines,
  ...depth,
  ...stencil,
  ...passes,
  ...textures,
  ...transfers,
  ...samplers,
  ...formats,
  ...surfaces,
  ...failures,
  ...calls,
  ...lifetime,
];

import { browserName } from './browser-name';
import { startBackend, type Lane } from './lanes';
import { messageOf } from './message';
import type { Platform } from './report';

/** Names this browser, and starts each lane to learn whether it can, and on which GPU. */
export async function describePlatform(candidates: readonly Lane[]): Promise<Platform> {
  const lanes = [];
  const missingLanes = [];
  for (const lane of candidates) {
    try {
      const backend = await startBackend(lane);
      lanes.push({ name: lane.name, gpu: backend.gpuName || 'an unnamed GPU' });
      backend.dispose();
    } catch (error) {
      missingLanes.push({ name: lane.name, reason: messageOf(error) });
    }
  }
  const { userAgent } = navigator;
  return { browser: browserName(userAgent), userAgent, lanes, missingLanes };
}

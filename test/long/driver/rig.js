/** The page's half of the driver tests. Its exports are the page's globals. */
import { spyOnGraphics } from '../../conformance/api-spy';
import { Rig } from '../../conformance/driver/rig';
import { lanes } from '../../conformance/lanes';

export { watchCalls } from '../../conformance/driver/api-calls';
export { WAITING_CALLS } from '../../conformance/driver/checks/calls';
export * from '../../conformance/driver/pictures';
export { failedMutantChecks, mutatedFields, unmutatedFailures } from './mutants';

const graphics = spyOnGraphics();

/** Resolves with a `Rig` for a new backend. */
export function start(lane, options) {
  return Rig.start(lanes.find(({ name }) => name === lane), options);
}

/** The API spy, counting from now. */
export function spy() {
  const before = graphics.live();
  function live() {
    const now = graphics.live();
    const changes = Object.keys({ ...before, ...now }).map((kind) => [kind, (now[kind] ?? 0) - (before[kind] ?? 0)]);
    return Object.fromEntries(changes.filter(([, change]) => change));
  }
  return { live, lose: () => graphics.lose() };
}

/** Runs `body` with some properties of an object replaced. */
export async function replacing(object, properties, body) {
  const originals = Object.keys(properties).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)]);
  for (const [key, value] of Object.entries(properties)) {
    Object.defineProperty(object, key, { value, configurable: true });
  }
  try {
    return await body();
  } finally {
    for (const [key, original] of originals) {
      if (original) Object.defineProperty(object, key, original);
      else delete object[key];
    }
  }
}

/** How often `body` calls each method of a prototype. */
export async function countCalls(prototype, body) {
  const counts = {};
  const methods = Object.entries(Object.getOwnPropertyDescriptors(prototype)).filter(([, { value }]) => value?.call);
  const counting = ([name, { value }]) => [
    name,
    function (...args) {
      counts[name] = (counts[name] ?? 0) + 1;
      return value.apply(this, args);
    },
  ];
  await replacing(prototype, Object.fromEntries(methods.map(counting)), body);
  return counts;
}

const running = new Map();

/** Runs a test's body on the lane's shared backend. */
export async function run(lane, body, ...args) {
  if (!running.has(lane)) running.set(lane, await start(lane));
  const rig = running.get(lane);
  const result = await body(rig, ...args);
  return { result, errors: await rig.reset() };
}

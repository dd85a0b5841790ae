/* global failedMutantChecks, mutatedFields, unmutatedFailures */
import { interfaceFields } from './interface-fields.js';

const toWords = (name) => name.replace(/([a-z])([A-Z])/g, '$1-$2').toLowerCase();

export function mutation(on) {
  const fields = interfaceFields();

  test('every field of the interface has a mutant', async () => {
    expect((await on('webgpu', () => mutatedFields())).sort()).toEqual(fields);
  });

  test.each(['webgpu', 'webgl2'])('a wrapper around %s that ignores nothing passes', async (lane) => {
    expect(await on(lane, (_, name) => unmutatedFailures(name), lane)).toEqual([]);
  }, 120_000);

  test.each(fields)('a backend that ignores %s fails the check that is named for it', async (field) => {
    const [type, key] = field.split('.').map(toWords);
    const failed = await on('webgpu', (_, name) => failedMutantChecks(name), field);
    expect(failed.map(({ name }) => name)).toEqual([expect.stringMatching(`^driver/${type}(-.+)?-${key}(-|$)`)]);
  });
}

import { ENTRY_POINTS, ROOT } from './scripts/build/entry-points.js';

export function project(name) {
  return {
    displayName: name,
    rootDir: ROOT,
    roots: [`<rootDir>/test/${name}`],
    testMatch: ['**/*.test.js'],
    transform: { '\\.(ts|wgsl|glsl)$': '<rootDir>/test/support/jest-transform.js' },
    extensionsToTreatAsEsm: ['.ts', '.wgsl', '.glsl'],
    moduleNameMapper: Object.fromEntries(Object.entries(ENTRY_POINTS).map(([name, file]) => [`^${name}$`, file])),
  };
}

export default {
  rootDir: ROOT,
  projects: [project('unit'), project('browser')],
  maxWorkers: 2,
  testTimeout: 300_000,
  testResultsProcessor: '<rootDir>/test/support/jest-summary.js',
};

import { ENTRY_POINTS } from './scripts/build/entry-points.js';

export default {
  entryPoints: Object.values(ENTRY_POINTS),
  out: 'build/reference',
  readme: 'none',
  excludeInternal: true,
  excludeProtected: true,
  excludeExternals: true,
  disableSources: true,
  // `npm run types` has checked them.
  skipErrorChecking: true,
};

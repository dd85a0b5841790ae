import { createHash } from 'node:crypto';
import { extname } from 'node:path';
import { transformSync, version } from 'esbuild';

export default {
  getCacheKey: (source, file) => createHash('sha1').update(`${version}\0${file}\0${source}`).digest('hex'),
  process(source, file) {
    const loader = extname(file) === '.ts' ? 'ts' : 'text';
    return transformSync(source, { loader, format: 'esm', target: 'es2022', sourcefile: file, sourcemap: 'inline' });
  },
};

/** `diptych-conformance`, on the source in place of an installed package. */
import { runCommand } from '../test/conformance/cli/command.ts';
import { bundleSource } from './build/esbuild-source.js';

process.exitCode = await runCommand(['--out', 'build/conformance', ...process.argv.slice(2)], bundleSource);

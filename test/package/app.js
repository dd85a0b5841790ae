/** Apps in the system's temporary folder, where nothing of the checkout can be resolved. */
import { execFile } from 'node:child_process';
import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../../scripts/build/entry-points.js';

/** Resolves whatever the exit status. */
export function run(cwd, command, ...args) {
  return new Promise((resolve) => {
    execFile(command, args, { cwd, maxBuffer: Infinity }, (error, stdout, stderr) => {
      resolve({ status: error?.code ?? error?.signal ?? 0, output: stdout + stderr });
    });
  });
}

/** Rejects with the output unless the command succeeds. */
export async function mustRun(cwd, ...command) {
  const { status, output } = await run(cwd, ...command);
  if (status !== 0) throw new Error(`${command.join(' ')} exited with ${status}:\n${output}`);
  return output;
}

/** The path of one of the checkout's own tools. */
export const tool = (name) => join(ROOT, 'node_modules/.bin', name);

export const tarball = () => join(process.env.PACKAGE_TEST_FOLDER, process.env.PACKAGE_TEST_TARBALL);

/** Makes an app with the given files, installs the package there, and returns its folder. */
export async function createApp(files = {}, source = tarball()) {
  const folder = mkdtempSync(join(process.env.PACKAGE_TEST_FOLDER, 'app-'));
  const manifest = JSON.stringify({ private: true, type: 'module' });
  for (const [name, contents] of Object.entries({ 'package.json': manifest, ...files })) {
    writeFileSync(join(folder, name), contents);
  }
  await mustRun(folder, 'npm', 'install', '--no-audit', '--no-fund', source);
  return folder;
}

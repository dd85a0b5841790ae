/** Installs what a lane needs, from Debian and from conda-forge. */
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'diptych');

function run([program, ...args]: string[], ifMissing: string): void {
  const { status, error } = spawnSync(program, args, { stdio: ['inherit', 'ignore', 'inherit'] });
  if (error) throw new Error(`${ifMissing} (${error.message})`);
  if (status !== 0) throw new Error(`"${[program, ...args].join(' ')}" exited with status ${status}.`);
}

function isInstalled(debianPackage: string): boolean {
  const query = spawnSync('dpkg-query', ['--show', '--showformat=${db:Status-Status}', debianPackage]);
  if (query.error) throw new Error('These lanes need Debian. For other systems, see docs/conformance.md.');
  return query.stdout.toString() === 'installed';
}

export function installFromDebian(packages: readonly string[]): void {
  const missing = packages.filter((name) => !isInstalled(name));
  if (!missing.length) return;
  console.log(`Installing Debian's ${missing.join(', ')}.`);
  const aptGet = [...(process.getuid?.() === 0 ? [] : ['sudo']), 'env', 'DEBIAN_FRONTEND=noninteractive', 'apt-get'];
  const advice = `Install ${missing.join(', ')} as root.`;
  run([...aptGet, 'update', '-qq'], advice);
  run([...aptGet, 'install', '-y', '-qq', '--no-install-recommends', ...missing], advice);
}

/** Installs one version of a package in a folder of its own, outside the checkout, and returns that folder. */
export function installFromCondaForge(name: string, version: string): string {
  const prefix = join(CACHE, `${name}-${version}`);
  // The mark is written last, so that an install that was cut short is done again.
  const mark = join(prefix, 'installed');
  if (existsSync(mark)) return prefix;
  console.log(`Installing conda-forge's ${name} ${version} in ${prefix}.`);
  rmSync(prefix, { recursive: true, force: true });
  mkdirSync(CACHE, { recursive: true });
  run(
    ['micromamba', 'create', '--yes', '--prefix', prefix, '--channel', 'conda-forge', `${name}=${version}`],
    "This lane needs micromamba on PATH. It is the file bin/micromamba in conda-forge's package of that name.",
  );
  writeFileSync(mark, '');
  return prefix;
}

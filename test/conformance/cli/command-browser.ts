import { spawn, spawnSync, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../message';
import type { Browser } from './browser';

const URL_PLACEHOLDER = '{url}';
/** How long processes have to end by themselves before they are killed. */
const GRACE_MS = 3000;
const POLL_MS = 50;
/** How many characters of a browser's error output are kept, to explain its exit. */
const KEPT_OUTPUT = 1000;

/** Signals a process and those that it started. Returns whether there were any. */
function signalGroup(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(-pid, signal);
  } catch {
    return false;
  }
}

async function endGroup(pid: number): Promise<void> {
  if (process.platform === 'win32') {
    spawnSync('taskkill', ['/pid', String(pid), '/t', '/f']);
    return;
  }
  signalGroup(pid, 'SIGTERM');
  for (let waited = 0; waited < GRACE_MS && signalGroup(pid, 0); waited += POLL_MS) await sleep(POLL_MS);
  signalGroup(pid, 'SIGKILL');
}

/** Any browser, started by a command of the user's. The command never passes through a shell. */
export class CommandBrowser implements Browser {
  readonly #command: readonly string[];
  #child?: ChildProcess;

  constructor(command: readonly string[]) {
    this.#command = command;
  }

  async open(url: string, fail: (error: Error) => void): Promise<void> {
    const [program, ...given] = this.#command;
    const template = given.some((arg) => arg.includes(URL_PLACEHOLDER)) ? given : [...given, URL_PLACEHOLDER];
    const args = template.map((arg) => arg.replaceAll(URL_PLACEHOLDER, url));
    // A process group of its own lets the kit end a browser's child processes, and any wrapper around it.
    const child = spawn(program, args, { detached: process.platform !== 'win32', stdio: ['ignore', 'ignore', 'pipe'] });
    this.#child = child;
    let output = '';
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      output = (output + text).slice(-KEPT_OUTPUT);
    });
    child.on('exit', async (status, signal) => {
      // Commands such as `open` and `xdg-open` hand the address to another process, and exit with 0.
      if (status === 0 || this.#child !== child) return;
      // The last of the output can arrive after the exit.
      await sleep(POLL_MS);
      const how = signal ? `was ended by ${signal}` : `exited with status ${status}`;
      fail(new Error(`The browser ${how}.\n${output}`.trim()));
    });
    await once(child, 'spawn').catch((error) => {
      const cause = error.code === 'ENOENT' ? 'There is no such command.' : messageOf(error);
      throw new Error(`Can't start the browser "${program}". ${cause}`);
    });
  }

  canRestart(): boolean {
    return this.#child?.exitCode === null;
  }

  async close(): Promise<void> {
    const child = this.#child;
    this.#child = undefined;
    if (child?.pid) await endGroup(child.pid);
    child?.stderr?.destroy();
  }
}

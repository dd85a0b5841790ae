import { setTimeout as sleep } from 'node:timers/promises';
import { ROUTE_PREFIX, type Answer, type JobName, type ScreenshotRequest, type Setup } from '../page/protocol';
import type { Platform } from '../report';
import type { Browser } from './browser';
import { readSetUp } from './page-answers';
import { PageChannel, PageLostError, sendJson } from './page-channel';
import { pageHtml } from './page-html';
import type { ServedFiles } from './served-files';
import { HttpError, listen, readJson, sendFile, type Address, type Exchange, type Server } from './server';

/** How long a lost page has to reload before its browser is restarted. */
const RELOAD_SECONDS = 10;
/** The least time that loading the scenes and trying the lanes may take, however short a scene's time is. */
const SETUP_SECONDS = 120;
/** How long the page has to fetch the closing message. */
const FAREWELL_MS = 100;

/** Other sites may neither embed the page nor load its files. */
const HEADERS = {
  'cache-control': 'no-store',
  'content-security-policy': "frame-ancestors 'none'",
  'cross-origin-resource-policy': 'same-origin',
  'x-content-type-options': 'nosniff',
};

export interface SessionOptions extends Address {
  readonly browser: Browser;
  readonly files: ServedFiles;
  /** The URL path of `diptych/conformance`. */
  readonly kitUrl: string;
  readonly setup: Omit<Setup, 'screenshots'>;
  /** In seconds, for each job. */
  readonly timeout: number;
  /** In seconds, for the browser to open the page. It may be infinite. */
  readonly connectTimeout: number;
  /** Stops the session. Its reason is the error that the work in progress rejects with. */
  readonly signal?: AbortSignal;
  readonly onListening?: (origins: readonly string[]) => void;
}

/** The run can't go on, as opposed to one job having failed. */
export class StoppedError extends Error {}

/** One browser at work on the kit's page, with the server that it talks to. A lost page is replaced. */
export class Session {
  names: readonly string[] = [];
  platform!: Platform;
  readonly #options: SessionOptions;
  readonly #channel = new PageChannel();
  readonly #stopper = new AbortController();
  /** Why requests for users' files were refused since the last job. */
  readonly #refusals = new Set<string>();
  #server?: Server;
  #isPageLost = false;

  private constructor(options: SessionOptions) {
    this.#options = options;
  }

  /** Resolves once the browser has loaded the scenes. */
  static async open(options: SessionOptions): Promise<Session> {
    const session = new Session(options);
    try {
      await session.#start();
      return session;
    } catch (error) {
      await session.close('The suite could not run. The terminal says why.');
      throw error;
    }
  }

  /** Has the page do a job. It rejects with a `StoppedError` if no later job can succeed either. */
  async call(name: JobName, input: unknown): Promise<unknown> {
    await this.prepare();
    const { timeout } = this.#options;
    try {
      const late = new PageLostError(`The scene did not finish in ${timeout} s.`);
      return await this.#within(timeout, this.#channel.call(name, input), late);
    } catch (error) {
      this.#isPageLost = error instanceof PageLostError;
      throw error;
    }
  }

  /** Makes sure that there is a page that can take a job, or rejects with a `StoppedError`. */
  async prepare(): Promise<void> {
    if (!this.#isPageLost && !this.#channel.hasNewPage) return;
    try {
      await this.#replacePage();
      await this.#setUp();
      this.#isPageLost = false;
    } catch (error) {
      throw error instanceof StoppedError ? error : new StoppedError((error as Error).message);
    }
  }

  /** Replaces the browser with a new one, unless it is one that the kit can't end. */
  async restart(): Promise<void> {
    if (!this.#options.browser.canRestart()) return;
    await this.#reopen();
    await this.#setUp();
    this.#isPageLost = false;
  }

  /** The errors since the last call that the page itself can't see. */
  async takeErrors(): Promise<string[]> {
    const { browser, timeout } = this.#options;
    const late = new Error('The page stopped answering after the scene.');
    return browser.takeErrors ? this.#within(timeout, browser.takeErrors(), late) : [];
  }

  /** Advice on each user's file that the page asked for in vain since the last call. */
  takeRefusals(): string[] {
    const refusals = [...this.#refusals];
    this.#refusals.clear();
    return refusals;
  }

  /** Leaves a message on the page, and ends the browser and the server. */
  async close(message: string): Promise<void> {
    this.#channel.send({ kind: 'finish', message });
    await sleep(FAREWELL_MS);
    await this.#options.browser.close();
    this.#server?.close();
  }

  async #start(): Promise<void> {
    this.#server = await listen((exchange) => this.#handle(exchange), this.#options);
    this.#options.onListening?.(this.#server.origins);
    await this.#openPage();
    await this.#setUp();
  }

  async #openPage(): Promise<void> {
    const { browser, connectTimeout } = this.#options;
    const url = `${this.#server!.origins[0]}/`;
    const opened = browser.open(url, (error) => this.#stop(error.message)).then(() => this.#channel.nextPage());
    await this.#within(connectTimeout, opened, new StoppedError(`No browser opened ${url} in ${connectTimeout} s.`));
  }

  async #setUp(): Promise<void> {
    const { browser, setup, timeout } = this.#options;
    const seconds = Math.max(timeout, SETUP_SECONDS);
    const loading = this.#channel.call('setUp', { ...setup, screenshots: Boolean(browser.screenshot) });
    try {
      const answer = await this.#within(seconds, loading, new Error(`The scenes did not load in ${seconds} s.`));
      const { names, platform } = readSetUp(answer);
      this.names = names;
      this.platform ??= platform;
    } catch (error) {
      throw new StoppedError([(error as Error).message, ...this.takeRefusals()].join('\n'));
    }
    await this.takeErrors();
  }

  async #replacePage(): Promise<void> {
    const { browser } = this.#options;
    if (!this.#channel.hasNewPage) this.#channel.send({ kind: 'reload' });
    const late = new StoppedError('The browser has exited, or its page has closed or stopped answering.');
    try {
      await this.#within(RELOAD_SECONDS, this.#channel.nextPage(), late);
    } catch (error) {
      if (error !== late || !browser.canRestart()) throw error;
      await this.#reopen();
    }
  }

  async #reopen(): Promise<void> {
    await this.#options.browser.close();
    this.#channel.reset();
    await this.#openPage();
  }

  #stop(reason: string): void {
    this.#stopper.abort(new StoppedError(reason));
  }

  /** Settles as `work` does, unless the session stops or the time runs out first. */
  #within<Result>(seconds: number, work: Promise<Result>, late: Error): Promise<Result> {
    const signals = [this.#stopper.signal, this.#options.signal];
    const listeners = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    return new Promise<Result>((resolve, reject) => {
      work.then(resolve, reject);
      if (Number.isFinite(seconds)) timer = setTimeout(() => reject(late), seconds * 1000);
      for (const signal of signals) {
        signal?.throwIfAborted();
        signal?.addEventListener('abort', () => reject(signal.reason), { signal: listeners.signal });
      }
    }).finally(() => {
      clearTimeout(timer);
      listeners.abort();
    });
  }

  async #handle(exchange: Exchange): Promise<void> {
    const { path, request, response } = exchange;
    const { files, kitUrl } = this.#options;
    for (const [name, value] of Object.entries(HEADERS)) response.setHeader(name, value);
    if (request.method === 'POST' && path.startsWith(ROUTE_PREFIX)) return this.#handlePost(exchange);
    if (path === '/') return sendFile(response, 'index.html', pageHtml(kitUrl));
    const contents = await files.read(path);
    if (contents !== undefined) return sendFile(response, path, contents);
    const refusal = files.explainRefusal(path);
    if (refusal) this.#refusals.add(refusal);
    throw new HttpError(404, 'Not found');
  }

  async #handlePost({ path, query, request, response }: Exchange): Promise<void> {
    const { browser } = this.#options;
    const route = path.slice(ROUTE_PREFIX.length);
    const ticket = query.get('ticket');
    const body = await readJson(request);
    if (route === 'join') return sendJson(response, this.#channel.join(ticket));
    if (route === 'fail' && !this.platform) {
      this.#stop(`The suite does not load in ${String(body)}`);
      return sendJson(response, null);
    }
    this.#channel.checkTicket(ticket);
    if (route === 'next') return this.#channel.poll(response);
    if (route === 'answer') {
      this.#channel.answer(body as Answer);
      return sendJson(response, null);
    }
    if (route === 'screenshot' && browser.screenshot) {
      return sendJson(response, await browser.screenshot(body as ScreenshotRequest));
    }
    throw new HttpError(404, 'Not found');
  }
}

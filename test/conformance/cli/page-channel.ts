import { randomUUID } from 'node:crypto';
import type { ServerResponse } from 'node:http';
import type { Answer, JobName, Order } from '../page/protocol';
import { HttpError } from './server';

/** How long a request for an order is held open. Browsers and proxies give up on silent ones. */
const LONGEST_POLL_MS = 20_000;

const PAGE_LEFT = 'The page closed or crashed.';

/** The page went away or stopped answering, as opposed to reporting that a job failed. */
export class PageLostError extends Error {}

interface PendingJob {
  readonly id: number;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

export function sendJson(response: ServerResponse, value: unknown): void {
  response.writeHead(200, { 'content-type': 'application/json' }).end(JSON.stringify(value));
}

/** The command's end of the protocol. It works with one tab, and gives it one job at a time. */
export class PageChannel {
  /** Known only to the tab that has joined. It changes at each page load, so a stale page is never heard. */
  #ticket?: string;
  #orders: Order[] = [];
  #poll?: ServerResponse;
  #job?: PendingJob;
  #jobCount = 0;
  #hasNewPage = false;
  #hasPageLeft = false;
  #onJoin?: () => void;

  /** Whether a page has loaded that `nextPage` has not yet told of. */
  get hasNewPage(): boolean {
    return this.#hasNewPage;
  }

  /** Resolves once a page has loaded, and once for each load. */
  async nextPage(): Promise<void> {
    if (!this.#hasNewPage) await new Promise<void>((resolve) => (this.#onJoin = resolve));
    this.#hasNewPage = false;
  }

  /** Forgets the tab, so that the next one to open the address may join. */
  reset(): void {
    this.#ticket = undefined;
    this.#poll = undefined;
    this.#orders = [];
    this.#hasPageLeft = false;
  }

  call(name: JobName, input: unknown): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.#hasPageLeft) throw new PageLostError(PAGE_LEFT);
      const id = ++this.#jobCount;
      this.#job = { id, resolve, reject };
      this.send({ kind: 'job', id, name, input });
    });
  }

  send(order: Order): void {
    this.#orders.push(order);
    this.#deliver();
  }

  /** Refuses a request that doesn't come from the tab that joined. */
  checkTicket(ticket: string | null): void {
    if (ticket !== this.#ticket) throw new HttpError(409, 'Another browser or tab is running the suite.');
  }

  /** Takes in a page that has just loaded, and returns its ticket. */
  join(earlierTicket: string | null): string {
    if (this.#ticket) this.checkTicket(earlierTicket);
    this.#job?.reject(new PageLostError('The page was reloaded.'));
    this.reset();
    this.#ticket = randomUUID();
    this.#hasNewPage = true;
    this.#onJoin?.();
    return this.#ticket;
  }

  /** Holds the page's request until there is an order for it. */
  poll(response: ServerResponse): void {
    this.#poll = response;
    const keepAlive = setTimeout(() => {
      if (this.#poll === response) this.send({ kind: 'wait' });
    }, LONGEST_POLL_MS);
    response.on('close', () => {
      clearTimeout(keepAlive);
      if (this.#poll !== response) return;
      this.#poll = undefined;
      this.#hasPageLeft = true;
      this.#job?.reject(new PageLostError(PAGE_LEFT));
    });
    this.#deliver();
  }

  answer(answer: Answer): void {
    if (answer.id !== this.#job?.id) return;
    if ('error' in answer) this.#job.reject(new Error(String(answer.error)));
    else this.#job.resolve(answer.value);
  }

  #deliver(): void {
    const poll = this.#poll;
    if (!poll || !this.#orders.length) return;
    this.#poll = undefined;
    sendJson(poll, this.#orders.shift());
  }
}

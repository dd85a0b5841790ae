import { messageOf } from '../message';
import { flatten } from '../picture';
import type { Picture } from '../scene';
import { PageJobs } from './jobs';
import { ROUTE_PREFIX, type Answer, type Jobs, type Order, type Route, type ScreenshotRequest } from './protocol';

/** The key under which a tab keeps its ticket, so that the command knows it again after a reload. */
const TICKET_KEY = 'diptych-conformance';

async function post<Reply>(route: Route, body: unknown = null): Promise<Reply> {
  const ticket = sessionStorage.getItem(TICKET_KEY) ?? '';
  const url = `${ROUTE_PREFIX}${route}?ticket=${ticket}`;
  const response = await fetch(url, { method: 'POST', body: JSON.stringify(body) });
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

async function screenshot(element: HTMLElement, pixelRatio: number): Promise<Picture> {
  const { x, y, width, height } = element.getBoundingClientRect();
  const request: ScreenshotRequest = { clip: { x, y, width, height }, pixelRatio };
  const png = await fetch(await post<string>('screenshot', request));
  return flatten(await createImageBitmap(await png.blob()));
}

async function doJob(jobs: Jobs, { id, name, input }: Order & { kind: 'job' }): Promise<void> {
  try {
    await post('answer', { id, value: await jobs[name](input as never) } satisfies Answer);
  } catch (error) {
    await post('answer', { id, error: messageOf(error) } satisfies Answer);
  }
}

async function followOrders(jobs: Jobs, show: (text: string) => void): Promise<void> {
  sessionStorage.setItem(TICKET_KEY, await post<string>('join'));
  show('The conformance suite is running. Keep this page in view.');
  for (;;) {
    const order = await post<Order>('next');
    if (order.kind === 'finish') return show(order.message);
    if (order.kind === 'reload') return location.reload();
    // The loop goes on meanwhile, so that the command can reload a page whose scene never ends.
    if (order.kind === 'job') doJob(jobs, order).catch((error) => show(messageOf(error)));
  }
}

/**
 * Works for the `diptych-conformance` that served this page, until it finishes.
 * @internal
 */
export async function workForCommand(status: HTMLElement): Promise<void> {
  const show = (text: string): void => {
    status.textContent = text;
  };
  try {
    await followOrders(new PageJobs(screenshot), show);
  } catch (error) {
    show(`This page has no part in the run. ${messageOf(error)}`);
  }
}

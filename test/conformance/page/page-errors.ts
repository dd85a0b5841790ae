import { afterCall } from '../api-spy';
import { messageOf } from '../message';

/** Gathers this page's uncaught exceptions, unhandled rejections and console errors into the array that it returns. */
export function collectPageErrors(): string[] {
  const errors: string[] = [];
  addEventListener('error', (event) => errors.push(`Uncaught: ${messageOf(event.error ?? event.message)}`));
  addEventListener('unhandledrejection', (event) => errors.push(`Uncaught: ${messageOf(event.reason)}`));
  // No event tells a page what it has logged.
  afterCall(console, 'error', (_console, _result, values) => {
    errors.push(`Console: ${values.map(messageOf).join(' ')}`);
  });
  return errors;
}

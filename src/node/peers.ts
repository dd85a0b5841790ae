import { DiptychError } from '../backend/error';

/** Waits for the import of an optional peer, and says what to install if that fails. */
export function importPeer<Module>(name: string, purpose: string, loading: Promise<Module>): Promise<Module> {
  return loading.catch((cause: NodeJS.ErrnoException) => {
    const state = cause.code === 'ERR_MODULE_NOT_FOUND' ? 'is not installed' : `does not load (${cause.message})`;
    const message = `${purpose} in Node needs the package "${name}", which ${state}. Run: npm install ${name}`;
    throw new DiptychError('missing-package', message, { cause });
  });
}

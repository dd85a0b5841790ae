export type BackendName = 'webgpu' | 'webgl2';

export const BACKEND_LABELS: Readonly<Record<string, string>> = { webgpu: 'WebGPU', webgl2: 'WebGL2' };

/** Both backends, starting with the one that `?backend=` asks for. */
export function preferredBackends(): [BackendName, BackendName] {
  return new URLSearchParams(location.search).get('backend') === 'webgl2' ? ['webgl2', 'webgpu'] : ['webgpu', 'webgl2'];
}

/** Writes the choice into the address and the gallery's links, so that it lasts through reloads and other demos. */
export function rememberBackend(backend: string): void {
  const withBackend = (href: string): string => {
    const url = new URL(href);
    url.searchParams.set('backend', backend);
    return url.href;
  };
  history.replaceState(null, '', withBackend(location.href));
  for (const link of document.links) if (link.origin === location.origin) link.href = withBackend(link.href);
}

/** Passes on the choice that the page was opened with. Call it once the page has its links. */
export function keepBackend(): void {
  if (new URLSearchParams(location.search).has('backend')) rememberBackend(preferredBackends()[0]);
}

/** The name of a built-in value's class. Unlike `instanceof`, it also knows a value that another window made. */
export function kindOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice(8, -1);
}

export function isBlob(value: unknown): value is Blob {
  return kindOf(value) === 'Blob' || kindOf(value) === 'File';
}

export function isUrl(value: unknown): value is string | URL {
  return typeof value === 'string' || kindOf(value) === 'URL';
}

/** A deep copy of plain data: arrays, typed arrays, objects and primitives. Unlike JSON, it keeps infinities. */
export function cloneData<T>(data: T): T {
  if (typeof data !== 'object' || data === null) return data;
  if (Array.isArray(data)) return data.map(cloneData) as T;
  if (ArrayBuffer.isView(data)) return (data as unknown as Float32Array).slice() as T;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, cloneData(value)])) as T;
}

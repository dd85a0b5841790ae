/** glTF's names may be empty or repeated. Each such name gets its index added, as in "wheel#3". */
export function uniqueNames(names: readonly string[]): string[] {
  const taken = new Set<string>();
  for (const [index, given] of names.entries()) {
    let name = given;
    while (!name || taken.has(name)) name += `#${index}`;
    taken.add(name);
  }
  return [...taken];
}

/** The name of a user's global among the renderer's, none of which has this prefix. GLSL forbids `__` in a name. */
export function isolated(name: string): string {
  return `my_${name}`.replace('__', '_0');
}

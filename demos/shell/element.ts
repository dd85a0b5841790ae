/** Makes an element. Strings among the children become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    // Firefox before 119 has these only as attributes.
    if (name !== 'role' && !name.startsWith('aria')) Object.assign(made, { [name]: value });
    else if (value) made.setAttribute(name.replace('aria', 'aria-').toLowerCase(), value);
  }
  made.append(...children);
  return made;
}

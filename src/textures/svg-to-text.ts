/** Turns an `<svg>` element into a file that looks the same without its page's style sheets and shared definitions. */

const INHERITED = `color fill fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-linecap stroke-linejoin
  stroke-miterlimit stroke-dasharray stroke-dashoffset paint-order marker-start marker-mid marker-end clip-rule
  shape-rendering image-rendering visibility font-family font-size font-style font-weight font-variant letter-spacing
  word-spacing text-anchor text-transform dominant-baseline direction writing-mode`;

/** These have no effect on the picture of the root, whose own box belongs to the page. */
const NOT_INHERITED = `display opacity stop-color stop-opacity flood-color flood-opacity clip-path mask-image filter
  mix-blend-mode vector-effect text-decoration-line transform-origin transform-box transform rotate scale translate`;

/** A reference to an element, as an `href` or in a `url()`. */
const REFERENCE = /(?:href="|url\((?:&quot;|["'])?)#([^"'&)]+)/g;

export function svgToText(svg: SVGSVGElement): string {
  const root = styledCopy(svg, true);
  if (!svg.hasAttribute('viewBox') && svg.clientWidth) {
    // Its content is then laid out in the pixels of its box.
    root.setAttribute('width', `${svg.clientWidth}`);
    root.setAttribute('height', `${svg.clientHeight}`);
  }
  for (const name of ['width', 'height', 'transform']) root.style.removeProperty(name);

  const serializer = new XMLSerializer();
  const tree = svg.getRootNode() as Partial<Document>;
  const definitions = root.appendChild(svg.ownerDocument.createElementNS(svg.namespaceURI, 'defs'));
  const copied: Element[] = [svg];
  const copies: Element[] = [root];
  for (const copy of copies) {
    for (const [, id] of serializer.serializeToString(copy).matchAll(REFERENCE)) {
      const shared = tree.getElementById?.(id) as SVGElement | null | undefined;
      if (!shared || copied.some((each) => each.contains(shared))) continue;
      copied.push(shared);
      copies.push(definitions.appendChild(styledCopy(shared, false)));
    }
  }
  return serializer.serializeToString(root);
}

function styledCopy(original: SVGElement, isRoot: boolean): SVGElement {
  const copy = original.cloneNode(true) as SVGElement;
  const [originals, copies] = [original, copy].map((top) => [top, ...top.querySelectorAll<SVGElement>('*')]);
  const [inherited, notInherited] = [INHERITED, NOT_INHERITED].map((names) => names.split(/\s+/));
  for (const [index, element] of originals.entries()) {
    const isTop = isRoot && !index;
    const own = getComputedStyle(element);
    const above = isTop || !element.parentElement ? undefined : getComputedStyle(element.parentElement);
    for (const name of isTop ? inherited : [...inherited, ...notInherited]) {
      const value = own.getPropertyValue(name);
      const isStated = element.hasAttribute(name) || !!element.style?.getPropertyValue(name);
      // What an element inherits stays unstated, so that it can inherit from a `<use>` instead.
      if (!isStated && inherited.includes(name) && value === above?.getPropertyValue(name)) continue;
      // Some browsers leave the `transform` attribute out of the computed style.
      if (!value || (value === 'none' && name === 'transform')) continue;
      copies[index].style?.setProperty(name, value.replace(/url\("(?!data:)[^"#]*#/g, 'url("#'));
    }
  }
  return copy;
}

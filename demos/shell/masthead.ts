import { DEMOS, type Demo } from './catalogue';
import { element } from './element';

/** Puts the name and the list of demos at the top of the page. */
export function addMasthead(current: Demo): void {
  const links = DEMOS.map((demo) =>
    element('a', { href: `${demo.name}.html`, ariaCurrent: demo === current ? 'page' : null }, demo.label),
  );
  const nav = element('nav', { ariaLabel: 'Demos' }, ...links);
  const brand = element('a', { className: 'brand', href: 'index.html' }, element('img', { src: 'icon.svg', alt: '' }));
  brand.append('Diptych');
  document.body.prepend(element('header', {}, brand, nav));
  // Unlike scrollIntoView, this leaves the Tab key starting from the top of the page.
  const link = links[DEMOS.indexOf(current)];
  nav.scrollLeft = link.offsetLeft - (nav.clientWidth - link.clientWidth) / 2;
}

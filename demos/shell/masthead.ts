import { DEMOS } from './catalogue';
import { element } from './element';

/** Puts the name and the list of pages at the top of the page. `current` is the label of one. */
export function addMasthead(current: string): void {
  const links = [...DEMOS, { name: 'manual', label: 'Manual' }].map(({ name, label }) =>
    element('a', { href: `${name}.html`, ariaCurrent: label === current ? 'page' : null }, label),
  );
  const nav = element('nav', { ariaLabel: 'Pages' }, ...links);
  const brand = element('a', { className: 'brand', href: 'index.html' }, element('img', { src: 'icon.svg', alt: '' }));
  brand.append('Diptych');

  // The style sheet shows this button only in a narrow window.
  const menu = element('button', { className: 'menu', ariaExpanded: 'false' }, current);
  const setOpen = (isOpen: boolean): void => menu.setAttribute('aria-expanded', `${isOpen}`);
  addEventListener('click', ({ target }) => setOpen(target === menu && menu.getAttribute('aria-expanded') === 'false'));
  addEventListener('keydown', ({ key }) => key === 'Escape' && setOpen(false));
  document.body.prepend(element('header', {}, brand, menu, nav));
}

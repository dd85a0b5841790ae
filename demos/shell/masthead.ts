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

  // The style sheet shows this button only in a narrow window.
  const menu = element('button', { className: 'menu', ariaExpanded: 'false' }, current.label);
  const setOpen = (isOpen: boolean): void => menu.setAttribute('aria-expanded', `${isOpen}`);
  addEventListener('click', ({ target }) => setOpen(target === menu && menu.getAttribute('aria-expanded') === 'false'));
  addEventListener('keydown', ({ key }) => key === 'Escape' && setOpen(false));
  document.body.prepend(element('header', {}, brand, menu, nav));
}

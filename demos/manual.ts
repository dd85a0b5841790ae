/** Shows the README, the changelog or a page of docs/. */
import { marked } from 'marked';
import { keepBackend } from './shell/backends';
import { element } from './shell/element';
import { addMasthead } from './shell/masthead';

/** The bundler turns each pattern into a choice among the files that match it. */
async function read(name: string): Promise<string> {
  const file = name === name.toUpperCase() ? import(`../${name}.md`) : import(`../docs/${name}.md`);
  return (await file).default;
}

const name = new URLSearchParams(location.search).get('page') ?? 'README';
const text = await read(name).catch(() => '# No such page\n\nThe [manual](README.md) lists those that there are.');
// A template loads no image before its address has been put right.
const { content } = element('template', { innerHTML: await marked.parse(text) });

for (const heading of content.querySelectorAll('h1, h2, h3, h4')) {
  heading.id = heading.textContent!.toLowerCase().replace(/[^\w -]/g, '').replaceAll(' ', '-');
}
for (const image of content.querySelectorAll('img')) {
  const [, file] = /([^/]*)\.webp$/.exec(image.getAttribute('src')!)!;
  image.src = (await import(`../docs/images/${file}.webp`)).default;
}
for (const link of content.querySelectorAll('a')) {
  const href = link.getAttribute('href')!;
  const [, page, hash] = /^(?:\.\.\/|docs\/)?([\w-]+)\.md(#.*|)$/.exec(href) ?? [];
  if (page) link.href = `manual.html?page=${page}${hash}`;
  // Any other file of the repository is not served here.
  else if (!/^(#|https:)/.test(href)) link.replaceWith(...link.childNodes);
}
for (const wide of content.querySelectorAll<HTMLElement>('pre, table')) wide.tabIndex = 0;

document.title = `${content.querySelector('h1')!.textContent} · Diptych`;
document.body.append(element('main', { className: 'listing manual' }, content));
addMasthead('Manual');
keepBackend();
document.getElementById(location.hash.slice(1))?.scrollIntoView();

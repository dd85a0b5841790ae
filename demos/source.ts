import { keepBackend } from './shell/backends';
import { DEMOS } from './shell/catalogue';
import { element } from './shell/element';
import { addMasthead } from './shell/masthead';

const TOKEN = new RegExp([
  /(?<comment>\/\/.*|\/\*[^]*?\*\/)/,
  /(?<string>'.*?'|".*?"|`.*?`)/,
  /(?<keyword>\b(?:async|await|class|const|else|export|fn|for|from|function|if|import|let|new|return|struct|var)\b)/,
  /(?<number>\b\d[\d._]*)/,
  /\w+|\s+|./,
].map(({ source }) => source).join('|'), 'g');

/** What every demo stands in. */
const SHELL = ['shell/page.ts', 'shell/panel.ts', 'shell/backends.ts'];

function highlight(code: string): (Node | string)[] {
  return [...code.matchAll(TOKEN)].map(({ 0: text, groups }) => {
    const className = Object.keys(groups!).find((kind) => groups![kind]);
    return className ? element('span', { className }, text) : text;
  });
}

const demo = DEMOS.find(({ name }) => name === new URLSearchParams(location.search).get('demo')) ?? DEMOS[0];
const listing = document.body.appendChild(element('main', { className: 'listing' }, element('h1', {}, demo.title)));
addMasthead(demo.label);
keepBackend();
for (const file of [`${demo.name}.ts`, ...(demo.more ?? []), ...SHELL]) {
  const code = await (await fetch(file)).text();
  listing.append(element('h2', {}, `demos/${file}`), element('pre', { tabIndex: 0 }, ...highlight(code)));
}

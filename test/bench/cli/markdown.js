/** Three significant digits, or a dash for what was not measured. */
export function figure(value, unit = '') {
  return Number.isFinite(value) ? value.toLocaleString('en', { maximumSignificantDigits: 3 }) + unit : '–';
}

export function table(heads, rows) {
  return [heads, heads.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/**
 * The fenced blocks of one language in Markdown, each with the count of lines before its code.
 * @param {string} markdown
 * @param {string} language
 */
export function codeBlocks(markdown, language) {
  const fence = new RegExp(`^ *\`\`\`${language}\\r?\\n([^]*?)^ *\`\`\``, 'gm');
  return [...markdown.matchAll(fence)].map((match) => ({
    code: match[1],
    linesBefore: markdown.slice(0, match.index).split('\n').length,
  }));
}

/** Rules for GLSL that real devices need, and that a software rasteriser doesn't enforce. */

/** From this length, Direct3D 11 compiles an array slowly unless ANGLE can make its block a structured buffer. */
const LARGE = 50;

const STRUCT = /\bstruct\s+(\w+)\s*\{([^}]*)\}/g;
const BLOCK = /\buniform\s+(\w+)\s*\{([^}]*)\}/g;
/** A type and a name, with a length after either. */
const ARRAY = /\b(?!return\b)\w+\s*(?:\[(\d+)\]\s*(\w+)|\s(\w+)\s*\[(\d+)\])/g;

export const RULES = {
  struct: 'Adreno drivers hold the members of a struct at 16 bits',
  structInBlock: 'A struct in a block is copied whole on Direct3D 11, and fails to link on Adreno',
  arrayInStruct: 'Firefox 115 counts an array in a struct against its limit on private variables',
  sharedBlock: 'On Direct3D 11 a large array must be the only member of its block',
  wholeArray: 'On Direct3D 11 a large array in a block must be read only by index',
  privateArray: 'Firefox 115 has 16 KiB for all private variables',
};

/** Each broken rule, as `[key of RULES, the name that breaks it]`. */
export function brokenRules(source) {
  const shader = source.replace(/\/\/.*|\/\*[^]*?\*\//g, ' ');
  const structs = [...shader.matchAll(STRUCT)];
  const code = shader.replace(STRUCT, '').replace(BLOCK, '');
  const broken = largeArrays(code).map((array) => ['privateArray', array]);

  for (const [, name, members] of structs) {
    broken.push(['struct', name], ...largeArrays(members).map((array) => ['arrayInStruct', array]));
  }
  for (const [, , body] of shader.matchAll(BLOCK)) {
    const words = body.match(/\w+/g);
    for (const [, name] of structs) if (words.includes(name)) broken.push(['structInBlock', name]);
    for (const array of largeArrays(body)) {
      if (body.match(/[;,]/g).length > 1) broken.push(['sharedBlock', array]);
      if (new RegExp(String.raw`\b${array}\b(?!\s*\[)`).test(code)) broken.push(['wholeArray', array]);
    }
  }
  return broken;
}

function largeArrays(code) {
  return [...code.matchAll(ARRAY)]
    .filter((match) => Number(match[1] ?? match[4]) >= LARGE)
    .map((match) => match[2] ?? match[3]);
}

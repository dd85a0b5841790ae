/** ESLint's settings for code that must run at the floor. The source and dist/ share them. */
import compat from 'eslint-plugin-compat';
import esX from 'eslint-plugin-es-x';
import { ALLOWANCES } from './allowances.js';
import { isMissing, MDN } from './browser-data.js';
import { fieldRule } from './field-rule.js';
import { platformRule } from './platform-rule.js';

const { builtins, classes, regular_expressions: regularExpressions } = MDN.javascript;

/** The floor is about ES2021, and es-x refuses all that is newer. MDN's data decides the features near that line. */
const BORDERLINE = {
  'es-x/no-class-instance-fields': classes.public_class_fields,
  'es-x/no-class-private-fields': classes.private_class_fields,
  'es-x/no-class-private-methods': classes.private_class_methods,
  'es-x/no-class-static-fields': classes.static.class_fields,
  'es-x/no-private-in': classes.private_class_fields_in,
  'es-x/no-regexp-d-flag': builtins.RegExp.hasIndices,
  'es-x/no-regexp-lookbehind-assertions': regularExpressions.lookbehind_assertion,
};

const newerThan2021 = Object.keys({
  ...esX.configs['flat/restrict-to-es2021'].rules,
  ...esX.configs['flat/restrict-to-es2021-intl-api'].rules,
  ...esX.configs['flat/no-new-in-esnext'].rules,
});

/** Aggressive mode refuses a method by its name alone, which is no use for names as common as `map` and `resize`. */
const commonNames = newerThan2021.filter((rule) => /iterator-prototype|resizable-and-growable/.test(rule));

/** @type {(rules: string[], entry: (rule: string) => import('eslint').Linter.RuleEntry) => object} */
const setEach = (rules, entry) => Object.fromEntries(rules.map((rule) => [rule, entry(rule)]));

/**
 * @param {string[]} files
 * @param {string[]} [ignores] Those among them that run in Node.
 * @returns {import('eslint').Linter.Config[]}
 */
export function floorRules(files, ignores = []) {
  const borderline = Object.entries(BORDERLINE).map(([rule, feature]) => [rule, isMissing(feature) ? 'error' : 'off']);
  return [
    {
      files,
      ignores,
      plugins: { compat, 'es-x': esX, 'floor': { rules: { platform: platformRule, fields: fieldRule } } },
      // By default, compat trusts anything inside an `if`.
      settings: { 'ignoreConditionalChecks': true, 'lintAllEsApis': true, 'es-x': { aggressive: true } },
      rules: {
        'compat/compat': 'error',
        'floor/platform': 'error',
        'floor/fields': 'error',
        ...setEach(newerThan2021, () => 'error'),
        ...setEach(commonNames, () => ['error', { aggressive: false }]),
        ...Object.fromEntries(borderline),
      },
    },
    ...ALLOWANCES.map(({ module, features = [], rules = [] }) => ({
      files: [`{,dist/}${module}.{js,ts}`],
      settings: { polyfills: features },
      rules: setEach(rules, () => 'off'),
    })),
  ];
}

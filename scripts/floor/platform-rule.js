/**
 * An ESLint rule for what eslint-plugin-compat can't see: members of instances, such as `signal.reason`, and CSS. It
 * goes by types where there are some, as in the source, and otherwise by names, as in dist/.
 */
import { browsersWithout, CSS_PROPERTIES, INTERFACES, isMissing, memberOf, OWNERS } from './browser-data.js';

/** @import { Identifier } from '@mdn/browser-compat-data/types' */
/** @import { Rule, SourceCode } from 'eslint' */
/** @import { Node } from 'estree' */
/** @import ts from 'typescript' */

const GLOBAL_OBJECTS = ['globalThis', 'self', 'window'];
/** A hyphenated name that is a whole string, or begins a declaration. Single words are too often not CSS. */
const CSS_NAME = /(?:^|[{;]\s*)([a-z]+(?:-[a-z]+)+)(?=\s*:|$)/g;

/** Members of the library's own objects whose names happen to be new in the platform too. */
const OWN_MEMBERS = ['colorSpace', 'copyTo', 'getName'];

/** @param {string} name */
const wordsOf = (name) => name.split(/(?=[A-Z][a-z])/).map((word) => word.toLowerCase());

/**
 * The last name in an expression: `signal` in `this.#signal`.
 * @param {Node | null | undefined} node
 * @returns {string}
 */
function lastName(node) {
  if (node?.type === 'Identifier' || node?.type === 'PrivateIdentifier') return node.name;
  if (node?.type === 'ChainExpression') return lastName(node.expression);
  return node?.type === 'MemberExpression' ? lastName(node.property) : '';
}

/**
 * @param {Node} key
 * @param {boolean} computed
 */
function keyName(key, computed) {
  if (key.type === 'Literal') return String(key.value);
  return key.type === 'Identifier' && !computed ? key.name : '';
}

/**
 * The names of a type and of all that it extends.
 * @param {ts.Type} type
 * @param {ts.TypeChecker} checker
 * @returns {string[]}
 */
function typeNames(type, checker) {
  if (type.isUnionOrIntersection()) return type.types.flatMap((part) => typeNames(part, checker));
  const symbol = checker.getApparentType(type).getSymbol();
  if (!symbol) return [];
  const bases = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
  // MDN lists the members of all typed arrays under one name, and so too those of read-only collections.
  const name = symbol.name.replace(/^\w+\d+(Clamped)?Array$/, 'TypedArray').replace(/^Readonly(?=[A-Z])/, '');
  return [name, ...bases.flatMap((base) => typeNames(base, checker))];
}

/**
 * The interfaces that a member may belong to, by its object's type. Undefined if the type is unknown.
 * @param {SourceCode} sourceCode
 * @param {Node} object
 * @param {string} member
 */
function ownersByType({ parserServices: services }, object, member) {
  if (!services?.program) return undefined;
  /** @type {ts.TypeChecker} */
  const checker = services.program.getTypeChecker();
  const type = checker.getNonNullableType(services.getTypeAtLocation(object));
  if (type === checker.getAnyType()) return undefined;
  const isOwn = type.getProperty(member)?.declarations?.every((node) => !node.getSourceFile().isDeclarationFile);
  return isOwn ? [] : typeNames(type, checker);
}

/**
 * The interfaces that a member may belong to, by names alone. Either the object is named after the interface, as
 * `signal` is after `AbortSignal`, or the member's name is of several words and means nothing else at the floor.
 * @param {Node | null | undefined} object
 * @param {string} member
 */
function ownersByName(object, member) {
  const owners = OWNERS.get(member) ?? [];
  const noun = wordsOf(lastName(object)).at(-1);
  const namesakes = owners.filter((owner) => wordsOf(owner).at(-1) === noun);
  const isDistinctive = wordsOf(member).length > 1 && !OWN_MEMBERS.includes(member);
  if (namesakes.length === 0 && !isDistinctive) return [];
  const candidates = namesakes.length > 0 ? namesakes : owners;
  return candidates.every((owner) => isMissing(memberOf(owner, member))) ? candidates : [];
}

/** @type {Rule.RuleModule} */
export const platformRule = {
  meta: {
    type: 'problem',
    messages: {
      missing: '{{name}} is missing in {{browsers}}. Use an older feature, or guard it and list it in allowances.js.',
    },
  },
  create(context) {
    const { sourceCode } = context;
    // This is eslint-plugin-compat's setting, so that one allowance serves both.
    const allowed = /** @type {string[]} */ (context.settings.polyfills ?? []);

    /** @type {(node: Node, name: string, feature: Identifier | undefined) => void} */
    function check(node, name, feature) {
      const browsers = browsersWithout(feature).join(', ');
      if (browsers && !allowed.includes(name)) context.report({ node, messageId: 'missing', data: { name, browsers } });
    }

    /** @type {(node: Node, name: string) => void} */
    function checkGlobal(node, name) {
      check(node, name, INTERFACES.get(name) ?? memberOf('Window', name));
    }

    /** @type {(node: Node, camelCaseName: string) => void} */
    function checkStyle(node, camelCaseName) {
      const name = wordsOf(camelCaseName).join('-');
      check(node, name, CSS_PROPERTIES.get(name));
    }

    /** @type {(node: Node, object: Node | null | undefined, member: string, typed: Node) => void} */
    function checkMember(node, object, member, typed) {
      const objectName = lastName(object);
      if (GLOBAL_OBJECTS.includes(objectName)) return checkGlobal(node, member);
      if (objectName === 'style') return checkStyle(node, member);
      const isStatic = object?.type === 'Identifier' && /^[A-Z]/.test(objectName) && INTERFACES.has(objectName);
      if (!isStatic && !OWNERS.has(member)) return;
      const owners = isStatic ? [objectName] : ownersByType(sourceCode, typed, member) ?? ownersByName(object, member);
      // An interface that is missing altogether is reported once, where the code first reaches it.
      const present = owners.filter((owner) => !isMissing(INTERFACES.get(owner)));
      const owner = present.find((each) => isMissing(memberOf(each, member)));
      if (owner) check(node, `${owner}.${member}`, memberOf(owner, member));
    }

    /** @type {(node: Node, text: string) => void} */
    function checkCss(node, text) {
      for (const [, name] of text.matchAll(CSS_NAME)) check(node, name, CSS_PROPERTIES.get(name));
    }

    /** `typeof X` is how code asks whether X is there. @param {Node} node */
    function isTypeofOperand(node) {
      const { parent } = /** @type {Rule.Node} */ (node);
      return parent?.type === 'UnaryExpression' && parent.operator === 'typeof';
    }

    return {
      Program() {
        for (const reference of sourceCode.scopeManager.scopes.flatMap((scope) => scope.references)) {
          const { identifier, resolved } = reference;
          const isValue = !('isTypeReference' in reference && reference.isTypeReference);
          const isGlobal = !resolved?.defs.length;
          if (identifier.type !== 'Identifier' || !isValue || !isGlobal || isTypeofOperand(identifier)) continue;
          checkGlobal(identifier, identifier.name);
        }
      },
      MemberExpression(node) {
        if (!isTypeofOperand(node)) checkMember(node, node.object, keyName(node.property, node.computed), node.object);
      },
      Property(node) {
        const { parent } = node;
        const name = keyName(node.key, node.computed);
        if (parent.type === 'ObjectPattern') {
          const source = parent.parent.type === 'VariableDeclarator' ? parent.parent.init : undefined;
          checkMember(node, source, name, parent);
        } else if (parent.parent?.type === 'CallExpression' && lastName(parent.parent.arguments[0]) === 'style') {
          checkStyle(node, name);
        }
      },
      Literal(node) {
        if (typeof node.value === 'string') checkCss(node, node.value);
      },
      TemplateElement: (node) => checkCss(node, node.value.raw),
    };
  },
};

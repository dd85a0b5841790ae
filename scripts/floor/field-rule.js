/** @import { Rule } from 'eslint' */

/**
 * An ESLint rule for a bug of Safari 15. Parentheses that group an expression in a class field's initializer can make
 * the variables used there throw a ReferenceError: https://webkit.org/b/236843
 * @type {Rule.RuleModule}
 */
export const fieldRule = {
  meta: {
    type: 'problem',
    messages: { parentheses: "Parentheses in a field's initializer can throw in Safari 15. Move this to a function." },
  },
  create(context) {
    const { sourceCode } = context;

    /** @param {Rule.Node} node */
    function isGrouped(node) {
      const before = sourceCode.getTokenBefore(node);
      if (before?.value !== '(' || sourceCode.getTokenAfter(node)?.value !== ')') return false;
      const isArgument = node.parent && 'arguments' in node.parent && node.parent.arguments[0] === node;
      return !isArgument || sourceCode.getTokenBefore(before)?.value === '(';
    }

    return {
      /** @param {Rule.Node} node */
      'PropertyDefinition :expression'(node) {
        // The parentheses round a cast go with it.
        if (node.type.startsWith('TS')) return;
        const isInInitializer = sourceCode.getScope(node).variableScope.type === 'class-field-initializer';
        if (isInInitializer && isGrouped(node)) context.report({ node, messageId: 'parentheses' });
      },
    };
  },
};

export { compileRule, type Rule } from './rule.js';
export { RuleError } from './rule-error.js';

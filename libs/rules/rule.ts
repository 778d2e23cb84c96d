import type { JsonSchema } from '#compat';
import { checkRule } from './check.js';
import { condition, type Program } from './program.js';
import { Mistake, RuleError } from './rule-error.js';
import { typeOfSchema } from './schema-type.js';
import { MAX_STEPS, OutOfSteps, Steps } from './steps.js';
import { parseRule } from './syntax.js';
import { Fault, lookUp } from './value.js';
import { sentence } from './wording.js';

export interface Rule {
  /** Takes parsed JSON for each variable. Throws a RuleError where there is no verdict. */
  evaluate(values: Record<string, unknown>): boolean;
}

const TOO_MUCH_WORK = `The rule passed its limit of ${MAX_STEPS.toLocaleString('en-US')} steps`;

/** Throws a RuleError that says what is wrong with `expression`, and where. */
export function compileRule(expression: string, variables: Record<string, JsonSchema>): Rule {
  const names = Object.keys(variables);
  const run = compile(expression, variables);
  return {
    evaluate(values) {
      const steps = new Steps();
      let result: unknown;
      try {
        result = run(
          steps,
          names.map((name) => lookUp(values, name)),
        );
      } catch (error) {
        throw error instanceof OutOfSteps ? new RuleError(sentence(expression, steps.at, TOO_MUCH_WORK)) : error;
      }
      if (result instanceof Fault)
        throw new RuleError(sentence(expression, result.at ?? 0, result.problem, result.hint));
      return result === true;
    },
  };
}

function compile(expression: string, variables: Record<string, JsonSchema>): Program {
  const compiling = new Steps();
  try {
    const rule = parseRule(expression);
    checkRule(rule, new Map(Object.entries(variables).map(([name, schema]) => [name, typeOfSchema(schema)])));
    return condition(rule, { names: Object.keys(variables), compiling });
  } catch (error) {
    if (error instanceof Mistake) throw new RuleError(sentence(expression, error.offset, error.problem, error.hint));
    if (error instanceof OutOfSteps)
      throw new RuleError(sentence(expression, compiling.at, 'The patterns are too costly to compile'));
    // A long path through a recursive schema with long chains of references can use up the stack.
    if (error instanceof RangeError) throw new RuleError('The rule and its schemas are nested too deeply to check.');
    throw error;
  }
}

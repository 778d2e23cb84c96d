import { celEnv, type CelInput, isCelError, parse, plan } from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import type { JsonSchema } from '#compat';
import { RuleError } from './rule-error.js';

export interface Rule {
  /** Takes parsed JSON for each variable. Throws a RuleError where there is no verdict. */
  evaluate(values: Record<string, unknown>): boolean;
}

const env = celEnv({ funcs: strings });

/** Throws a RuleError that says what is wrong with `expression`, and where. */
export function compileRule(expression: string, variables: Record<string, JsonSchema>): Rule {
  try {
    const run = plan(env, parse(expression));
    return {
      evaluate(values) {
        const result = run(Object.fromEntries(Object.keys(variables).map((name) => [name, values[name] as CelInput])));
        if (typeof result === 'boolean') return result;
        throw new RuleError(isCelError(result) ? `${result.message}.` : 'The result is not a bool.');
      },
    };
  } catch (error) {
    throw new RuleError(error instanceof Error ? error.message : String(error));
  }
}

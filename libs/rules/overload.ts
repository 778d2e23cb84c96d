import type { Steps } from './steps.js';
import { type Type, typeOf } from './type.js';

/** One signature of an operator or a function. The checker and the evaluator read the same table of them. */
export interface Overload {
  /** A method's name starts with a dot, and its receiver is its first parameter. */
  readonly name: string;
  /** The kinds that each parameter takes. */
  readonly parameters: readonly number[];
  /** The kinds that the items of a list in the first parameter must have. */
  readonly items?: number;
  result(args: readonly Type[]): Type;
  /** Returns a value or a Fault, and pays for any work that grows with its arguments. */
  run(steps: Steps, ...args: unknown[]): unknown;
}

export function overload<Args extends unknown[]>(
  name: string,
  parameters: readonly number[],
  result: number | Overload['result'],
  run: (steps: Steps, ...args: Args) => unknown,
): Overload {
  return {
    name,
    parameters,
    result: typeof result === 'number' ? () => typeOf(result) : result,
    run,
  };
}

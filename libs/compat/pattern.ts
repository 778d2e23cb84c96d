import { Automaton } from './automaton.js';
import type { Budget } from './budget.js';
import { parseRegex, type Regex } from './regex-syntax.js';

// A pattern can have exponentially many states. Past this size they are forgotten, and found again when needed.
const MAX_KEPT_SIZE = 20_000;

/** A regular expression that never backtracks. */
export class Pattern {
  readonly regex: Regex;
  private automaton: Automaton | undefined;

  /** Throws a SyntaxError that says why `source` cannot be used. */
  constructor(readonly source: string) {
    this.regex = parseRegex(source);
  }

  test(text: string, budget: Budget): boolean {
    const automaton = (this.automaton ??= new Automaton(this.regex, budget));
    try {
      return automaton.matches(text, budget);
    } finally {
      if (automaton.size > MAX_KEPT_SIZE) this.automaton = undefined;
    }
  }
}

import type { Budget } from './budget.js';
import { contains, END_OF_UNICODE, WORD } from './char-set.js';
import type { Regex } from './regex-syntax.js';
import { EMPTY, NOTHING, type Position, type Term, Terms } from './regex-terms.js';

export interface State {
  readonly id: number;
  /** Whether a text that ends here matches. */
  readonly accepts: boolean;
  /** Whether no further character can change `accepts`. */
  readonly settled: boolean;
  readonly term: Term;
  readonly previous: Position['previous'];
  /** By class of character, filled in on demand. */
  readonly next: (State | undefined)[];
}

const ASCII = 128;

/** A deterministic automaton that is built as it is walked. The validator and the checker walk the same one. */
export class Automaton {
  readonly start: State;
  /** The first code point of each run of characters that the pattern treats alike. */
  readonly cuts: readonly number[];
  private readonly classOfRun: readonly number[];
  private readonly classOfAscii: readonly number[];
  private readonly terms: Terms;
  private readonly states = new Map<string, State>();

  constructor(regex: Regex, budget: Budget) {
    this.terms = new Terms(budget);
    this.start = this.state(this.terms.search(regex), 'start');

    const sets = [...this.terms.sets.keys(), ...(this.terms.seesWords ? [WORD] : [])];
    const cuts = new Set([0, ...sets.flat(2)]);
    cuts.delete(END_OF_UNICODE);
    this.cuts = [...cuts].sort((a, b) => a - b);
    budget.spend(this.cuts.length * sets.length, 'pattern');

    const classes = new Map<string, number>();
    this.classOfRun = this.cuts.map((char) => {
      const membership = sets.map((set) => Number(contains(set, char))).join('');
      if (!classes.has(membership)) classes.set(membership, classes.size);
      return classes.get(membership) ?? 0;
    });
    this.classOfAscii = Array.from({ length: ASCII }, (_, char) => this.searchClass(char));
  }

  /** A measure of the memory held. */
  get size(): number {
    return this.terms.size + this.states.size;
  }

  /** Characters of one class lead to the same state from every state. */
  classOf(char: number): number {
    return char < ASCII ? (this.classOfAscii[char] ?? 0) : this.searchClass(char);
  }

  step(from: State, char: number, budget: Budget): State {
    return (from.next[this.classOf(char)] ??= this.derive(from, char, budget));
  }

  matches(text: string, budget: Budget): boolean {
    budget.spend(1 + (text.length >> 3), 'pattern');
    let state = this.start;
    for (let at = 0; at < text.length && !state.settled;) {
      const char = text.codePointAt(at) ?? 0;
      state = this.step(state, char, budget);
      at += char > 0xffff ? 2 : 1;
    }
    return state.accepts;
  }

  private derive({ term, previous }: State, char: number, budget: Budget): State {
    this.terms.budget = budget;
    const rest = this.terms.advance(term, { previous, next: char });
    return this.state(rest, this.terms.seesWords && contains(WORD, char) ? 'word' : 'other');
  }

  private state(term: Term, previous: Position['previous']): State {
    const key = `${term.id}${previous}`;
    let state = this.states.get(key);
    if (!state) {
      const accepts = this.terms.advance(term, { previous, next: undefined }) === EMPTY;
      state = { id: this.states.size, accepts, settled: term === EMPTY || term === NOTHING, term, previous, next: [] };
      this.states.set(key, state);
    }
    return state;
  }

  private searchClass(char: number): number {
    let [low, high] = [0, this.cuts.length - 1];
    while (low < high) {
      const middle = (low + high + 1) >> 1;
      if ((this.cuts[middle] ?? 0) <= char) low = middle;
      else high = middle - 1;
    }
    return this.classOfRun[low] ?? 0;
  }
}

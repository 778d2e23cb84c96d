import type { Budget } from './budget.js';
import { ANY, type CharSet, contains, WORD } from './char-set.js';
import type { Anchor, Regex } from './regex-syntax.js';

type Shape =
  | { readonly kind: 'nothing' | 'empty' }
  | { readonly kind: 'char'; readonly set: CharSet }
  | { readonly kind: 'pair'; readonly head: Term; readonly tail: Term }
  | { readonly kind: 'choice'; readonly options: readonly Term[] }
  | { readonly kind: 'repeat'; readonly body: Term; readonly min: number; readonly max: number }
  | { readonly kind: 'lookahead'; readonly body: Term; readonly negate: boolean }
  | { readonly kind: 'anchor'; readonly at: Anchor };

/** What is still to be matched. Equal terms are one object, so terms serve as the states of an automaton. */
export type Term = Shape & { readonly id: number };

/** A place between two characters. `next` is undefined at the end of the text. */
export interface Position {
  readonly previous: 'start' | 'word' | 'other';
  readonly next: number | undefined;
}

export const NOTHING: Term = { kind: 'nothing', id: 0 };
export const EMPTY: Term = { kind: 'empty', id: 1 };

// Making a term takes about as long as this many of the validator's steps.
const STEP_COST = 8;

/** Brzozowski derivatives, extended to lookahead: a lookahead stays in the term as a condition on the text to come. */
export class Terms {
  /** Every set of characters that the terms tell apart. */
  readonly sets = new Map<CharSet, number>();
  seesWords = false;
  private readonly known = new Map<string, Term>();

  constructor(public budget: Budget) {}

  get size(): number {
    return this.known.size;
  }

  /** The term that finds `regex` anywhere in a text. */
  search(regex: Regex): Term {
    const skip = this.repeat(this.build({ kind: 'char', set: ANY }, false), 1, Infinity);
    return this.choice([this.build(regex, true), this.pair(skip, this.build(regex, false))]);
  }

  /** What the text after `at.next` must start with, for `term` to match at `at`. EMPTY once it has matched. */
  advance(term: Term, at: Position): Term {
    const passed = this.pass(term, at);
    if (passed === EMPTY || at.next === undefined) return passed;
    const rest = this.choice([passed, this.consume(term, at, at.next)]);
    return optionsOf(rest).includes(EMPTY) ? EMPTY : rest;
  }

  /** What is left of `term` when it takes `char`. */
  private consume(term: Term, at: Position, char: number): Term {
    this.budget.spend(1, 'pattern');
    switch (term.kind) {
      case 'char':
        return contains(term.set, char) ? EMPTY : NOTHING;
      case 'choice':
        return this.choice(term.options.map((option) => this.consume(option, at, char)));
      case 'pair': {
        const options: Term[] = [];
        let condition = EMPTY;
        for (let rest: Term = term; rest !== EMPTY && condition !== NOTHING; rest = tailOf(rest)) {
          options.push(this.pair(condition, this.pair(this.consume(headOf(rest), at, char), tailOf(rest))));
          condition = this.pair(condition, this.pass(headOf(rest), at));
        }
        return this.choice(options);
      }
      case 'repeat': {
        const { body, min, max } = term;
        const taken = this.consume(body, at, char);
        const rest = this.pair(taken, this.repeat(body, Math.max(min - 1, 0), max - 1));
        // Where the body can match nothing here, it can do so for all the rounds that are still owed.
        const excused = min > 1 ? this.pass(body, at) : NOTHING;
        if (excused === NOTHING) return rest;
        return this.choice([rest, this.pair(excused, this.pair(taken, this.repeat(body, 0, max - 1)))]);
      }
      default:
        return NOTHING;
    }
  }

  /** The condition under which `term` matches here without taking a character. */
  private pass(term: Term, at: Position): Term {
    this.budget.spend(1, 'pattern');
    switch (term.kind) {
      case 'choice':
        return this.choice(term.options.map((option) => this.pass(option, at)));
      case 'pair': {
        let condition = EMPTY;
        for (let rest: Term = term; rest !== EMPTY && condition !== NOTHING; rest = tailOf(rest)) {
          condition = this.pair(condition, this.pass(headOf(rest), at));
        }
        return condition;
      }
      case 'repeat':
        return term.min === 0 ? EMPTY : this.pass(term.body, at);
      case 'lookahead':
        return this.lookahead(this.advance(term.body, at), term.negate);
      case 'anchor':
        return isAt(term.at, at) ? EMPTY : NOTHING;
      default:
        return term === EMPTY ? EMPTY : NOTHING;
    }
  }

  /** Past the start `^` cannot match, and dropping it there lets an anchored pattern fail early. */
  private build(regex: Regex, mayBeAtStart: boolean): Term {
    const build = (part: Regex): Term => this.build(part, mayBeAtStart);
    switch (regex.kind) {
      case 'char':
        if (!this.sets.has(regex.set)) this.sets.set(regex.set, this.sets.size);
        return this.intern(`c${this.sets.get(regex.set)}`, regex);
      case 'sequence':
        return regex.parts.reduceRight((tail, part) => this.pair(build(part), tail), EMPTY);
      case 'choice':
        return this.choice(regex.parts.map(build));
      case 'repeat':
        return this.repeat(build(regex.body), regex.min, regex.max);
      case 'lookahead':
        return this.lookahead(build(regex.body), regex.negate);
      case 'anchor':
        if (regex.at === 'boundary' || regex.at === 'inside') this.seesWords = true;
        return regex.at === 'start' && !mayBeAtStart ? NOTHING : this.intern(regex.at, regex);
    }
  }

  private pair(head: Term, tail: Term): Term {
    if (head === NOTHING || tail === NOTHING) return NOTHING;
    if (head === EMPTY) return tail;
    if (tail === EMPTY) return head;
    if (head.kind === 'pair') {
      const heads: Term[] = [];
      for (let rest: Term = head; rest !== EMPTY; rest = tailOf(rest)) heads.push(headOf(rest));
      return heads.reduceRight((rest, each) => this.pair(each, rest), tail);
    }
    // A lookahead in a loop would otherwise pile up, once for each character read.
    for (let rest = tail; head.kind === 'lookahead' && headOf(rest).kind === 'lookahead'; rest = tailOf(rest)) {
      this.budget.spend(1, 'pattern');
      if (headOf(rest) === head) return tail;
    }
    return this.intern(`${head.id}.${tail.id}`, { kind: 'pair', head, tail });
  }

  private choice(terms: readonly Term[]): Term {
    const live = terms.filter((term) => term !== NOTHING);
    if (live.every((term) => term === live[0])) return live[0] ?? NOTHING;
    const distinct = new Set<Term>();
    for (const term of live) for (const option of optionsOf(term)) distinct.add(option);
    const options = [...distinct].sort((a, b) => a.id - b.id);
    this.budget.spend(options.length, 'pattern');
    return this.intern(options.map(({ id }) => id).join('|'), { kind: 'choice', options });
  }

  private repeat(body: Term, min: number, max: number): Term {
    if (max === 0 || body === EMPTY) return EMPTY;
    if (body === NOTHING) return min === 0 ? EMPTY : NOTHING;
    return this.intern(`${body.id}{${min},${max}`, { kind: 'repeat', body, min, max });
  }

  private lookahead(body: Term, negate: boolean): Term {
    if (body === EMPTY || body === NOTHING) return (body === EMPTY) === negate ? NOTHING : EMPTY;
    return this.intern(`${negate ? '!' : '='}${body.id}`, { kind: 'lookahead', body, negate });
  }

  private intern(key: string, shape: Shape): Term {
    this.budget.spend(STEP_COST, 'pattern');
    let term = this.known.get(key);
    if (!term) this.known.set(key, (term = { id: this.known.size + 2, ...shape }));
    return term;
  }
}

function optionsOf(term: Term): readonly Term[] {
  return term.kind === 'choice' ? term.options : [term];
}

function headOf(term: Term): Term {
  return term.kind === 'pair' ? term.head : term;
}

function tailOf(term: Term): Term {
  return term.kind === 'pair' ? term.tail : EMPTY;
}

function isAt(anchor: Anchor, { previous, next }: Position): boolean {
  if (anchor === 'start') return previous === 'start';
  if (anchor === 'end') return next === undefined;
  const isBoundary = (previous === 'word') !== (next !== undefined && contains(WORD, next));
  return isBoundary === (anchor === 'boundary');
}

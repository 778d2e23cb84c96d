import type { Automaton, State } from './automaton.js';
import { END_OF_UNICODE } from './char-set.js';
import type { Literals, Search } from './literals.js';

/** The excluded strings, as a tree of their characters. */
interface Trie {
  readonly id: number;
  isWord: boolean;
  readonly next: Map<number, Trie>;
}

/** Where a text leaves all the automata and the trie. */
interface Place {
  readonly tracks: readonly { readonly automaton: Automaton; readonly state: State; readonly wanted: boolean }[];
  readonly trie: Trie | undefined;
  exits?: ReadonlyMap<Place, number>;
}

interface Trail {
  readonly place: Place;
  readonly length: number;
  readonly last?: { readonly char: number; readonly before: Trail };
}

// No payload is longer, so no useful witness is.
const MAX_LENGTH = 2 ** 20;
const READABLE = codePoints('abcdefghijklmnopqrstuvwxyz0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ-_.!#*+@ é');

/** Looks for a short, readable string that fits. Patterns, formats and exclusions are walked together as automata. */
export function buildString(literals: Literals, search: Search): string | undefined {
  const { min, max } = literals.sizes();
  if (min > max) return undefined;

  const examples = literals.asserted('matches').flatMap(({ format }) => format?.example ?? []);
  const excluded = literals.denied('among').reduce((sum, { values }) => sum + values.size, 0);
  const plain = min > MAX_LENGTH ? [] : ['a', `a${excluded}`, ''].map((text) => text.padStart(min, 'a'));
  const guess = literals.firstSatisfying([...examples, ...plain], search.membership);
  if (guess !== undefined) return guess;

  const product = new Product(literals, search);
  // Counting up to `min` multiplies the states, so first see whether any string fits at all.
  const shortest = product.find(0, max);
  if (!shortest) return undefined;
  const trail = shortest.length >= min ? shortest : product.find(min, max);
  return trail && spell(trail);
}

class Product {
  private readonly places = new Map<string, Place>();
  private readonly start: Place;
  private readonly alphabet: readonly number[];

  constructor(
    literals: Literals,
    private readonly search: Search,
  ) {
    const tracks = [true, false].flatMap((wanted) =>
      (wanted ? literals.asserted('matches') : literals.denied('matches')).map(({ pattern }) => {
        const automaton = search.membership.automatonOf(pattern);
        return { automaton, state: automaton.start, wanted };
      }),
    );
    const words = literals.denied('among').flatMap(({ values }) => [...values].map((word) => codePoints(String(word))));
    const letters = words.flat();
    search.budget.spend(letters.length, 'enum');
    this.start = { tracks, trie: trieOf(words) };
    this.alphabet = alphabetOf(
      tracks.map(({ automaton }) => automaton),
      new Set(letters),
    );
  }

  /** Goes depth first up to `min`, to get there without visiting every state at every length, then breadth first. */
  find(min: number, max: number): Trail | undefined {
    const seen = new Map<Place, Map<number, number>>();
    const stack: Trail[] = [{ place: this.start, length: 0 }];
    for (let first = stack.pop(); first; first = stack.pop()) {
      const queue = [first];
      for (const trail of queue) {
        if (trail.length >= min && accepts(trail.place)) return trail;
        if (trail.length >= max) continue;
        const length = trail.length + 1;
        const onward: Trail[] = [];
        for (const [place, char] of this.exitsOf(trail.place)) {
          this.search.budget.spend(1, min > 0 ? 'minLength' : 'pattern');
          // Past `min`, a place is worth a second visit only by a shorter text.
          const shortest = seen.get(place) ?? new Map<number, number>();
          if ((shortest.get(Math.min(length, min)) ?? Infinity) <= length) continue;
          seen.set(place, shortest.set(Math.min(length, min), length));
          onward.push({ place, length, last: { char, before: trail } });
        }
        if (length > min) queue.push(...onward);
        else stack.push(...onward.reverse());
      }
    }
    return undefined;
  }

  /** The places one character on, from which a fit is still possible, each with the most readable way there. */
  private exitsOf(from: Place): ReadonlyMap<Place, number> {
    if (from.exits) return from.exits;
    const { budget } = this.search;
    budget.spend((this.alphabet.length * (1 + from.tracks.length)) / 4, 'pattern');
    const exits = new Map<Place, number>();
    for (const char of this.alphabet) {
      const tracks = from.tracks.map(({ automaton, state, wanted }) => {
        return { automaton, state: automaton.step(state, char, budget), wanted };
      });
      if (tracks.some(({ state, wanted }) => state.settled && state.accepts !== wanted)) continue;
      const trie = from.trie?.next.get(char);
      const key = `${trie?.id}:${tracks.map(({ state }) => state.id).join()}`;
      const place = this.places.get(key) ?? { tracks, trie };
      this.places.set(key, place);
      if (!exits.has(place)) exits.set(place, char);
    }
    return (from.exits = exits);
  }
}

function accepts({ tracks, trie }: Place): boolean {
  return !trie?.isWord && tracks.every(({ state, wanted }) => state.accepts === wanted);
}

/** One character for each class that the automata and the excluded words tell apart, the readable ones first. */
function alphabetOf(automata: readonly Automaton[], letters: ReadonlySet<number>): number[] {
  const afterSurrogates = 0xe000;
  const cuts = [
    0,
    afterSurrogates,
    ...automata.flatMap((each) => each.cuts),
    ...[...letters].flatMap((c) => [c, c + 1]),
  ];
  const isAwkward = (char: number): number =>
    Number(char < 0x20) + 2 * Number(char >= 0xd800 && char < afterSurrogates);
  const classes = new Map<string, number>();
  for (const char of [...READABLE, ...cuts.sort((a, b) => isAwkward(a) - isAwkward(b))]) {
    const key = letters.has(char) ? `=${char}` : automata.map((each) => each.classOf(char)).join();
    if (char < END_OF_UNICODE && !classes.has(key)) classes.set(key, char);
  }
  return [...classes.values()];
}

function trieOf(words: readonly (readonly number[])[]): Trie {
  let count = 0;
  const branch = (): Trie => ({ id: count++, isWord: false, next: new Map() });
  const root = branch();
  for (const word of words) {
    let at = root;
    for (const char of word) {
      const next = at.next.get(char) ?? branch();
      at.next.set(char, next);
      at = next;
    }
    at.isWord = true;
  }
  return root;
}

function spell(trail: Trail): string {
  const chars: string[] = [];
  for (let { last } = trail; last; last = last.before.last) chars.push(String.fromCodePoint(last.char));
  return chars.reverse().join('');
}

function codePoints(text: string): number[] {
  return Array.from(text, (char) => char.codePointAt(0) ?? 0);
}

import { distinctValues } from './distinct-values.js';
import { type Formula, not, TRUE } from './formula.js';
import type { Json } from './json.js';
import type { Literals, Search } from './literals.js';

/** A limit on how many of the items from index `from` on are in `value`. */
interface Tally {
  readonly from: number;
  readonly value: Formula;
  readonly min: number;
  readonly max: number;
}

/** Values that may stand at an index, and that every tally treats alike. */
interface Kind {
  readonly value: Formula;
  /** 1 for each tally that counts them, and 0 for the others. */
  readonly counts: readonly number[];
}

/** The start of an array, with a kind chosen for each item but no values yet. */
interface Plan {
  readonly length: number;
  readonly counts: readonly number[];
  /** The one or two items chosen to be equal, and what both must satisfy. */
  readonly twins?: { readonly indexes: readonly number[]; readonly value: Formula };
  readonly last?: { readonly value: Formula; readonly before: Plan };
}

/** Looks for the shortest array that fits. */
export function buildArray(literals: Literals, search: Search): Json | undefined {
  return new ArrayBuilder(literals, search).build();
}

class ArrayBuilder {
  private readonly tallies: readonly Tally[];
  private readonly isUnique: boolean;
  private readonly needsTwins: boolean;
  private readonly minLength: number;
  private readonly maxLength: number;
  /** From this index on, all items are under the same rules. */
  private readonly tail: number;
  private readonly kinds: (readonly Kind[])[] = [];

  constructor(
    private readonly literals: Literals,
    private readonly search: Search,
  ) {
    this.tallies = [
      ...literals.asserted('someItems').map(({ from, value, min }) => ({ from, value, min, max: Infinity })),
      ...literals.denied('someItems').map(({ from, value, min }) => ({ from, value, min: 0, max: min - 1 })),
    ];
    this.isUnique = literals.denied('duplicate').length > 0;
    this.needsTwins = literals.asserted('duplicate').length > 0;

    const sizes = literals.sizes();
    const after = ({ index }: { index: number }): number => index + 1;
    this.minLength = largest([sizes.min, ...literals.asserted('item').map(after)]);
    const positioned = [...literals.asserted('item'), ...literals.denied('item')];
    this.tail = largest([...positioned.map(after), ...this.tallies.map(({ from }) => from)]);
    // A longer array that fits has an item in its tail that nothing needs.
    const needed = this.tallies.reduce((sum, { min }) => sum + min, this.tail + (this.needsTwins ? 2 : 0));
    this.maxLength = Math.min(sizes.max, Math.max(this.minLength, needed));
  }

  build(): Json | undefined {
    if (this.minLength > this.maxLength || this.tallies.some((tally) => this.isOutnumbered(tally))) return undefined;
    const seen = new Set<string>();
    const plans: Plan[] = [{ length: 0, counts: this.tallies.map(() => 0) }];
    for (const plan of plans) {
      if (this.isComplete(plan)) {
        const items = this.fill(plan);
        if (items) return items;
      } else if (plan.length < this.maxLength) {
        for (const longer of this.extend(plan)) {
          const key = this.keyOf(longer);
          if (!seen.has(key)) plans.push(longer);
          seen.add(key);
        }
      }
    }
    return undefined;
  }

  /** Spares counting up to a large minimum, in the common case that no item can count toward it. */
  private isOutnumbered({ from, value, min }: Tally): boolean {
    if (min === 0) return false;
    const banned = this.tallies.filter((other) => other.max === 0 && other.from <= from);
    return this.search.solve(this.search.f.and([value, ...banned.map((other) => not(other.value))])) === undefined;
  }

  private isComplete({ length, counts, twins }: Plan): boolean {
    if (length < this.minLength || (this.needsTwins && twins?.indexes.length !== 2)) return false;
    return this.tallies.every(({ min }, at) => (counts[at] ?? 0) >= min);
  }

  private *extend(plan: Plan): Generator<Plan> {
    for (const kind of this.kindsAt(Math.min(plan.length, this.tail))) {
      this.search.budget.spend(4 + this.tallies.length, this.minLength > plan.length ? 'minItems' : 'contains');
      const counts = this.tallies.map(({ min, max }, at) => {
        const count = (plan.counts[at] ?? 0) + (kind.counts[at] ?? 0);
        return max === Infinity ? Math.min(count, min) : count;
      });
      if (this.tallies.some(({ max }, at) => (counts[at] ?? 0) > max)) continue;
      const longer = { length: plan.length + 1, counts, twins: plan.twins, last: { value: kind.value, before: plan } };
      yield longer;

      if (!this.needsTwins || plan.twins?.indexes.length === 2) continue;
      const value = this.search.f.and([kind.value, plan.twins?.value ?? TRUE]);
      if (this.search.solve(value) === undefined) continue;
      yield { ...longer, twins: { indexes: [...(plan.twins?.indexes ?? []), plan.length], value } };
    }
  }

  /** Plans with one key can be finished in the same ways. Where items must differ, all that came before matters. */
  private keyOf(plan: Plan): string {
    const { length, counts, twins } = plan;
    const progress = Math.min(length, Math.max(this.tail, this.minLength));
    const used = this.isUnique ? this.itemsOf(plan).map(({ id }) => id) : [];
    const twin = twins?.indexes.length === 2 ? 'both' : twins?.value.id;
    return `${progress}/${counts.join()}/${twin}/${used.sort((a, b) => a - b).join()}`;
  }

  private kindsAt(index: number): readonly Kind[] {
    const known = this.kinds[index];
    if (known) return known;
    const { f, budget } = this.search;
    budget.spend(this.literals.all.length / 4, 'prefixItems');
    const here = (atom: { index: number }): boolean => atom.index === index;
    const isPossible = ({ value }: Kind): boolean => this.search.solve(value) !== undefined;
    const allowed = f.and([
      ...this.literals.asserted('item').flatMap((atom) => (here(atom) ? [atom.value] : [])),
      ...this.literals.denied('item').flatMap((atom) => (here(atom) ? [not(atom.value)] : [])),
      ...this.tallies.flatMap(({ from, value, max }) => (from <= index && max === 0 ? [not(value)] : [])),
    ]);

    let kinds = [{ value: allowed, counts: [] as number[] }].filter(isPossible);
    for (const tally of this.tallies) {
      kinds = kinds.flatMap(({ value, counts }) => {
        if (tally.from > index || tally.max === 0) return [{ value, counts: [...counts, 0] }];
        return [
          { value: f.and([tally.value, value]), counts: [...counts, 1] },
          { value: f.and([value, not(tally.value)]), counts: [...counts, 0] },
        ].filter(isPossible);
      });
    }
    return (this.kinds[index] = kinds);
  }

  private fill(plan: Plan): Json[] | undefined {
    const items = this.itemsOf(plan);
    if (this.isUnique) return distinctValues(items, this.search);
    const { twins } = plan;
    return items.map((value, index) => this.search.solve(twins?.indexes.includes(index) ? twins.value : value) ?? null);
  }

  private itemsOf(plan: Plan): Formula[] {
    this.search.budget.spend(plan.length / 4, 'uniqueItems');
    const items: Formula[] = [];
    for (let { last } = plan; last; last = last.before.last) items.push(last.value);
    return items.reverse();
  }
}

function largest(numbers: readonly number[]): number {
  return numbers.reduce((most, each) => Math.max(most, each), 0);
}

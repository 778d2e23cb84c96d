import { type Atom, type Formula, not, TRUE } from './formula.js';
import type { Json } from './json.js';
import type { Literals, Search } from './literals.js';

type SomeField = Extract<Atom, { kind: 'someField' }>;

/** The fields chosen so far, each with what its value must satisfy. */
type Fields = ReadonlyMap<string, Formula>;

// Each one multiplies the choices, and takes a frame of the stack.
const MAX_DEMANDS = 32;

/** Looks for an object that fits, with as few fields as it can. */
export function buildObject(literals: Literals, search: Search): Json | undefined {
  return new ObjectBuilder(literals, search).build();
}

class ObjectBuilder {
  /** What each name that a literal mentions must satisfy, if it is present. */
  private readonly named = new Map<string, Formula[]>();
  private readonly required = new Set<string>();
  private readonly demands: readonly SomeField[];
  private readonly bans: readonly SomeField[];
  private readonly sizes: { min: number; max: number };
  private regions: readonly Formula[] | undefined;

  constructor(
    literals: Literals,
    private readonly search: Search,
  ) {
    const constrain = (name: string, value: Formula): void => {
      this.named.set(name, [...(this.named.get(name) ?? []), value]);
    };
    for (const { name, value } of literals.asserted('field')) {
      this.required.add(name);
      constrain(name, value);
    }
    for (const { name, value } of literals.denied('field')) constrain(name, not(value));
    this.demands = literals.asserted('someField');
    this.bans = literals.denied('someField');
    this.sizes = literals.sizes();
  }

  build(): Json | undefined {
    if (Math.max(this.sizes.min, this.required.size) > this.sizes.max) return undefined;
    if (this.demands.length > MAX_DEMANDS) return this.search.giveUp('additionalProperties');
    const required = new Map<string, Formula>();
    for (const name of this.required) {
      const value = this.allowedAt(name);
      if (!this.isPossible(value)) return undefined;
      required.set(name, value);
    }
    const fields = this.meet(this.demands, required);
    return fields && Object.fromEntries([...fields].map(([name, value]) => [name, this.search.solve(value) ?? null]));
  }

  /** Gives each demand for "some field" a field, trying every name that could make a difference. */
  private meet([demand, ...rest]: readonly SomeField[], fields: Fields): Fields | undefined {
    if (!demand) return this.pad(fields);
    for (const name of this.candidates(fields)) {
      if (!fields.has(name) && fields.size >= this.sizes.max) return undefined;
      if (!this.search.membership.holds(demand.names, name)) continue;
      const value = this.search.f.and([demand.value, fields.get(name) ?? this.allowedAt(name)]);
      if (!this.isPossible(value)) continue;
      this.search.budget.spend(fields.size, 'additionalProperties');
      const met = this.meet(rest, new Map(fields).set(name, value));
      if (met) return met;
    }
    return undefined;
  }

  /** Adds fields up to the minimum. They do not affect one another, so any that fit will do. */
  private pad(chosen: Fields): Fields | undefined {
    if (chosen.size >= this.sizes.min) return chosen;
    const fields = new Map(chosen);
    const add = (name: string | undefined): boolean => {
      if (name === undefined || !this.isPossible(this.allowedAt(name))) return false;
      fields.set(name, this.allowedAt(name));
      return true;
    };
    for (const name of this.named.keys()) if (fields.size < this.sizes.min && !fields.has(name)) add(name);
    for (const region of this.regionsOfNames()) {
      while (fields.size < this.sizes.min && add(this.freshName(region, fields))) {
        this.search.budget.spend(fields.size, 'minProperties');
      }
    }
    return fields.size < this.sizes.min ? undefined : fields;
  }

  private *candidates(fields: Fields): Generator<string> {
    yield* new Set([...fields.keys(), ...this.named.keys()]);
    for (const region of this.regionsOfNames()) {
      const name = this.freshName(region, fields);
      if (name !== undefined) yield name;
    }
  }

  /** Splits all names into sets that every literal treats alike, so that one new name can stand for its whole set. */
  private regionsOfNames(): readonly Formula[] {
    const { f } = this.search;
    return (this.regions ??= [...this.bans, ...this.demands].reduce(
      (regions, { names }) =>
        regions
          .flatMap((region) => [f.and([region, names]), f.and([region, not(names)])])
          .filter((region) => this.isPossible(region)),
      [f.type('string')],
    ));
  }

  private freshName(region: Formula, fields: Fields): string | undefined {
    const { f } = this.search;
    const name = this.search.solve(f.and([region, not(f.among([...this.named.keys(), ...fields.keys()]))]));
    return typeof name === 'string' ? name : undefined;
  }

  private allowedAt(name: string): Formula {
    const { f, membership } = this.search;
    const banned = this.bans.map(({ names, value }) => (membership.holds(names, name) ? not(value) : TRUE));
    return f.and([...(this.named.get(name) ?? []), ...banned]);
  }

  private isPossible(formula: Formula): boolean {
    return this.search.solve(formula) !== undefined;
  }
}

import { checkCompatibility } from '#compat';
import type { Bundle } from './bundle.js';
import { DEFINITIONS, type Keywords, type Schema, TYPES, typesOf } from './schema.js';

/** One of the things that hold of a value, once `$ref` and `allOf` are followed. */
export interface Part {
  readonly id: number;
  /** Those that concern the value itself. None leads to another part. */
  readonly keywords: Keywords;
  /** False under a condition. Such a part rules nothing out, though the hub counts its fields as declared. */
  readonly isCertain: boolean;
  /** For a union: the value satisfies one of these. */
  readonly branches?: readonly Schema[];
  /** A keyword that stands behind this part, and says more than it does. */
  readonly unchecked?: string;
}

type Picker = (keywords: Keywords) => Schema | readonly Schema[] | undefined;

/** Splits schemas into parts. One schema always gives the same parts, so that a set of them can be recognised. */
export class Parts {
  private readonly certain = new Map<Schema, readonly Part[]>();
  private readonly uncertain = new Map<Part, readonly Part[]>();
  private count = 0;

  constructor(private readonly bundle: Bundle) {}

  of(schema: Schema): readonly Part[] {
    const parts = this.certain.get(schema) ?? [...new Set(this.split(schema))];
    this.certain.set(schema, parts);
    return parts;
  }

  /** What is left of `parts` if they may or may not hold: the fields that they declare, at any depth. */
  perhaps(parts: readonly Part[]): Part[] {
    // The hub does not count the fields of a branch that no container can satisfy.
    if (!typesOf(certainKeywords(parts)).some((type) => type === 'object' || type === 'array')) return [];
    const loosened = parts.flatMap((part) => {
      const result = this.uncertain.get(part) ?? this.loosen(part);
      this.uncertain.set(part, result);
      return result;
    });
    return [...new Set(loosened)];
  }

  private eachPerhaps(schemas: readonly Schema[]): Part[] {
    return schemas.flatMap((schema) => this.perhaps(this.of(schema)));
  }

  /** The parts for a field or an item, from the subschemas that `pick` finds in those for its container. */
  inside(parts: readonly Part[], pick: Picker): Part[] {
    return parts.flatMap(({ keywords, isCertain }) => {
      const inner = [pick(keywords) ?? []].flat().flatMap((schema) => this.of(schema));
      return isCertain ? inner : this.perhaps(inner);
    });
  }

  /** The same, for subschemas that apply to some fields or items and not to others. */
  perhapsInside(parts: readonly Part[], pick: Picker): Part[] {
    return this.eachPerhaps(parts.flatMap(({ keywords }) => pick(keywords) ?? []));
  }

  private split(schema: Schema): Part[] {
    if (typeof schema === 'boolean') return schema ? [] : [this.part({ keywords: { type: [] } })];
    const { description, $ref, allOf = [], anyOf, oneOf, dependentSchemas, ...rest } = schema;
    const { if: condition, then: met = true, else: unmet = true, ...own } = rest;
    const target = $ref === undefined ? true : (this.bundle.$defs[$ref.slice(DEFINITIONS.length)] ?? true);
    const conditional = (unchecked: string, schemas: readonly Schema[], keywords: Keywords = {}): Part[] => [
      this.part({ keywords, unchecked }),
      ...this.eachPerhaps(schemas),
    ];

    const parts = [target, ...allOf].flatMap((each) => this.of(each));
    if (Object.keys(own).length > 0) parts.push(this.part({ keywords: { description, ...own } }));
    if (anyOf) parts.push(this.part({ branches: anyOf }));
    if (oneOf) parts.push(this.part({ branches: oneOf }));
    if (oneOf && !this.areExclusive(oneOf)) parts.push(this.part({ unchecked: 'oneOf' }));
    if (condition !== undefined) {
      const outcomes = [{ allOf: [condition, met] }, unmet];
      const type = outcomes.flatMap((outcome) => typesOf(certainKeywords(this.of(outcome))));
      const isAnyType = TYPES.every((each) => each === 'integer' || type.includes(each));
      parts.push(...conditional('if', outcomes, isAnyType ? {} : { type }));
    }
    if (dependentSchemas) {
      const dependentRequired = Object.fromEntries(Object.keys(dependentSchemas).map((name) => [name, []]));
      parts.push(...conditional('dependentSchemas', Object.values(dependentSchemas), { dependentRequired }));
    }
    return parts;
  }

  private loosen(part: Part): Part[] {
    if (!part.isCertain) return [part];
    const { keywords, branches } = part;
    if (branches) return this.eachPerhaps(branches);
    return STRUCTURE.some((keyword) => keyword in keywords) ? [this.part({ keywords, isCertain: false })] : [];
  }

  /** Then `oneOf` says no more than a union does. */
  private areExclusive(branches: readonly Schema[]): boolean {
    const { $defs } = this.bundle;
    return checkCompatibility({ anyOf: branches, $defs }, { oneOf: branches, $defs }).verdict === 'compatible';
  }

  private part(members: Partial<Part>): Part {
    return { id: this.count++, keywords: {}, isCertain: true, ...members };
  }
}

const STRUCTURE: readonly (keyof Keywords)[] = [
  'properties',
  'patternProperties',
  'additionalProperties',
  'unevaluatedProperties',
  'required',
  'dependentRequired',
  'prefixItems',
  'items',
  'unevaluatedItems',
  'contains',
];

export function certainKeywords(parts: readonly Part[]): Keywords[] {
  return parts.filter(({ isCertain }) => isCertain).map(({ keywords }) => keywords);
}

import type { JsonSchema } from '#compat';
import { DYN, intersection, NEVER, type Type, typeOf, union, UNKNOWN } from './type.js';
import { ANY, BOOL, kindOf, LIST, lookUp, MAP, NULL, NUMBER, STRING } from './value.js';

type Keywords = Readonly<Record<string, unknown>>;

const KINDS = new Map<unknown, number>(
  Object.entries({
    boolean: BOOL,
    number: NUMBER,
    integer: NUMBER,
    string: STRING,
    array: LIST,
    object: MAP,
    null: NULL,
  }),
);
const DATA = new Set(['const', 'enum', 'default', 'examples']);
const ROOT = 'contract:/';
const MAX_CHAIN = 128;

/** The type of what a writer may send under `schema`, whose objects are closed as docs/schemas.md says. */
export function typeOfSchema(schema: JsonSchema): Type {
  return new Document(schema).typeOf(schema);
}

class Document {
  private readonly types = new Map<Keywords, Type>();
  private readonly bases = new Map<unknown, string>();
  private readonly byUri = new Map<string, unknown>();
  private readonly isDraft7: boolean;

  constructor(root: JsonSchema) {
    this.isDraft7 = String(keywords(root).$schema).includes('draft-07');
    this.byUri.set(ROOT, root);
    this.bases.set(root, ROOT);
    for (const [part, outer] of this.bases) {
      const { $id, $anchor, $ref } = keywords(part);
      const [base, fragment] = (this.isDraft7 && $ref ? undefined : resolve($id, outer)) ?? [outer, ''];
      this.bases.set(part, base);
      const anchor = typeof $anchor === 'string' ? $anchor : fragment;
      for (const uri of [base, `${base}#${anchor}`]) if (!this.byUri.has(uri)) this.byUri.set(uri, part);
      for (const [key, inner] of Object.entries(part as object)) {
        if (kindOf(inner) & (LIST | MAP) && !DATA.has(key) && !this.bases.has(inner)) this.bases.set(inner, base);
      }
    }
  }

  typeOf(schema: unknown, chain = 0): Type {
    if (schema === false) return NEVER;
    if (kindOf(schema) !== MAP) return DYN;
    const own = keywords(schema);
    const known = this.types.get(own);
    if (known) return known;
    if (chain > MAX_CHAIN) return UNKNOWN;
    // A loop of references that enters no field finds this.
    this.types.set(own, UNKNOWN);
    const type = this.combine(own, (part) => this.typeOf(part, chain + 1));
    this.types.set(own, type);
    return type;
  }

  private combine(own: Keywords, inner: (schema: unknown) => Type): Type {
    const target = this.target(own);
    const referred = own.$ref === undefined ? DYN : target === undefined ? UNKNOWN : inner(target);
    if (this.isDraft7 && own.$ref !== undefined) return referred;
    const dependent = [own.dependentSchemas, own.dependencies].flatMap((each) => Object.values(keywords(each)));
    return intersection([
      referred,
      this.ownType(own),
      ...list(own.allOf).map(inner),
      ...[own.anyOf, own.oneOf].map((branches) => (branches ? union(list(branches).map(inner)) : DYN)),
      // These hold only at times, so they add names and narrow nothing.
      union([DYN, ...[own.if, own.then, own.else, ...dependent].map(inner)]),
    ]);
  }

  private ownType(own: Keywords): Type {
    const values = own.const === undefined ? own.enum && list(own.enum) : [own.const];
    const named =
      own.type === undefined ? ANY : [own.type].flat().reduce<number>((all, name) => all | (KINDS.get(name) ?? ANY), 0);
    const dependencies = [own.dependentRequired, own.dependentSchemas, own.dependencies].flatMap((each) =>
      Object.entries(keywords(each)),
    );
    const names = [...Object.keys(keywords(own.properties)), ...list(own.required), ...dependencies.flat(2)];
    const allowsOthers = [own.additionalProperties, own.unevaluatedProperties, own.patternProperties].some(Boolean);
    return typeOf(values ? named & list(values).reduce<number>((all, value) => all | kindOf(value), 0) : named, {
      strings: values ? new Set(list(values).filter(isString)) : undefined,
      names: names.filter(isString),
      others: allowsOthers ? 'allowed' : own.properties ? 'refused' : 'unsaid',
      field: (name) => this.fieldOf(own, name),
      item: (index) => this.itemOf(own, index),
    });
  }

  private fieldOf(own: Keywords, name: string | undefined): Type {
    const properties = keywords(own.properties);
    const patterned = Object.values(keywords(own.patternProperties)).map((each) => this.typeOf(each));
    const declared = name === undefined ? undefined : lookUp(properties, name);
    if (declared !== undefined) return intersection([this.typeOf(declared), union([DYN, ...patterned])]);
    const rest = this.rest(own.additionalProperties, own.unevaluatedProperties);
    const named = name === undefined ? Object.values(properties).map((each) => this.typeOf(each)) : [];
    return union([rest, ...patterned, ...named]);
  }

  private itemOf(own: Keywords, index: number | undefined): Type {
    const [first, others] = Array.isArray(own.items) ? [own.items, own.additionalItems] : [own.prefixItems, own.items];
    const prefix = list(first).map((each) => this.typeOf(each));
    const rest = this.rest(others, own.unevaluatedItems);
    const item = index === undefined ? union([...prefix, rest]) : (prefix[index] ?? rest);
    return intersection([item, union([DYN, this.typeOf(own.contains)])]);
  }

  /** An `unevaluated*` keyword holds only for what no other subschema took, which is not known here. */
  private rest(additional: unknown, unevaluated: unknown): Type {
    return additional === undefined ? union([DYN, this.typeOf(unevaluated)]) : this.typeOf(additional);
  }

  private target(own: Keywords): unknown {
    const [base, fragment] = resolve(own.$ref, this.bases.get(own)) ?? [];
    if (base === undefined || fragment === undefined) return undefined;
    if (fragment !== '' && !fragment.startsWith('/')) return this.byUri.get(`${base}#${fragment}`);
    const path = fragment.split('/').slice(1);
    return path.reduce(
      (part, key) =>
        kindOf(part) & (LIST | MAP)
          ? lookUp(part as Keywords, key.replaceAll('~1', '/').replaceAll('~0', '~'))
          : undefined,
      this.byUri.get(base),
    );
  }
}

function resolve(reference: unknown, base: string | undefined): [base: string, fragment: string] | undefined {
  if (typeof reference !== 'string' || base === undefined) return undefined;
  try {
    const [uri = '', fragment = ''] = new URL(reference, base).href.split('#');
    return [uri, decodeURIComponent(fragment)];
  } catch {
    return undefined;
  }
}

function keywords(value: unknown): Keywords {
  return kindOf(value) === MAP ? (value as Keywords) : {};
}

function list(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

function isString(value: unknown): value is string {
  return typeof value === 'string';
}

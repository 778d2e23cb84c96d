import { compileSchema } from '#compat';
import { type Bundle, ROOT } from './bundle.js';
import { arrayForm, objectForm, type Surroundings } from './containers.js';
import { limitsOf } from './limits.js';
import { pascalCase } from './names.js';
import { certainKeywords, type Part, Parts } from './parts.js';
import { type Keywords, type Scalar, type Schema, type TypeName, TYPES, typesOf } from './schema.js';
import type { Form, Shape } from './shape.js';

type Content = Pick<Shape, 'form' | 'unchecked'>;
type Identity = Pick<Shape, 'hint' | 'isDefinition' | 'description'>;

/** Unions side by side multiply. Past this many combinations, the next union is left to the hub. */
const MAX_COMBINATIONS = 64;
const MAX_SHAPES = 100_000;
const MAX_HINT_LENGTH = 120;

const ONLY = new Map(TYPES.map((type): [TypeName, Schema] => [type, { type }]));

/** The keywords that no shape expresses, by the type that they concern. */
const UNCHECKED: Partial<Record<TypeName, readonly (keyof Keywords)[]>> = {
  array: ['contains', 'unevaluatedItems'],
  object: ['propertyNames', 'dependentRequired', 'unevaluatedProperties'],
};

export function shapeOf(bundle: Bundle): Shape {
  return new Shaping(bundle).root();
}

/** Gives each set of parts one shape, which is what ends recursion. */
class Shaping {
  private readonly parts: Parts;
  private readonly shapes = new Map<string, Shape>();
  private readonly definitions = new Map<string, Identity>();

  constructor(private readonly bundle: Bundle) {
    this.parts = new Parts(bundle);
    for (const [name, schema] of Object.entries(bundle.$defs)) {
      const key = keyOf(this.parts.of(schema));
      const earlier = this.definitions.get(key);
      // Every schema that allows anything has the same empty key, and one definition must not name them all.
      if (key === '') continue;
      this.definitions.set(key, {
        hint: earlier?.hint ?? (name === ROOT ? '' : name),
        isDefinition: true,
        description: earlier?.description ?? (typeof schema === 'object' ? schema.description : undefined),
      });
    }
  }

  root(): Shape {
    return this.shapeFor(this.parts.of({ $ref: this.bundle.$ref }), '');
  }

  private shapeFor(given: readonly Part[], hint: string, combinations = 1): Shape {
    const parts = [...new Set(given)];
    const key = keyOf(parts);
    const known = this.shapes.get(key);
    if (known) return known;
    if (this.shapes.size >= MAX_SHAPES) throw new RangeError('Too many shapes.');

    const identity = this.definitions.get(key) ?? {
      hint: hint.slice(0, MAX_HINT_LENGTH),
      isDefinition: false,
      description: certainKeywords(parts).findLast(({ description }) => description)?.description,
    };
    const shape: Shape = { ...identity, form: { kind: 'any' }, unchecked: [] };
    this.shapes.set(key, shape);

    const notes = parts.flatMap(({ unchecked }) => unchecked ?? []);
    const said = parts.filter(({ unchecked, keywords }) => !unchecked || Object.keys(keywords).length > 0);
    const { form, unchecked } = this.contentOf(said, shape.hint, combinations);
    return Object.assign(shape, { form, unchecked: [...new Set([...notes, ...unchecked])] });
  }

  private contentOf(parts: readonly Part[], hint: string, combinations: number): Content {
    const schemas = certainKeywords(parts);
    const types = typesOf(schemas);
    const [type] = types;
    if (type === undefined) return { form: { kind: 'never' }, unchecked: [] };

    const union = parts.find(({ branches }) => branches);
    if (union) return this.distribute(union, parts, hint, combinations);

    const values = schemas.map((schema) => ('const' in schema ? [schema.const] : schema.enum)).find(Boolean);
    if (values?.every(isScalar)) return literalContent(values, schemas);

    const general = [...(values ? ['enum'] : []), ...(schemas.some((schema) => 'not' in schema) ? ['not'] : [])];
    if (parts.every(({ keywords }) => Object.keys(keywords).every(isGeneral))) {
      return { form: { kind: 'any' }, unchecked: general };
    }
    if (types.length > 1) {
      const members = types.map((each) => this.shapeFor([...parts, ...this.parts.of(ONLY.get(each) ?? true)], hint));
      return { form: { kind: 'union', members }, unchecked: [] };
    }

    const { limits, unchecked } = limitsOf(type, schemas);
    const left = (UNCHECKED[type] ?? []).filter((keyword) => schemas.some((schema) => restricts(schema, keyword)));
    return { form: this.formOf(type, parts, limits, hint), unchecked: [...general, ...unchecked, ...left] };
  }

  /** What stands beside a union holds in each of its branches. */
  private distribute(union: Part, parts: readonly Part[], hint: string, before: number): Content {
    const { branches = [] } = union;
    const beside = parts.filter((part) => part !== union);
    const combinations = before * branches.length;
    if (before > 1 && combinations > MAX_COMBINATIONS) {
      const { form, unchecked } = this.contentOf([...beside, ...this.parts.perhaps([union])], hint, before);
      return { form, unchecked: [...unchecked, 'anyOf'] };
    }
    const members = branches
      .map((branch) => this.parts.of(branch))
      .map((own) => this.shapeFor([...beside, ...own], hint + tagOf(own), beside.length > 0 ? combinations : 1))
      .filter(({ form }) => form.kind !== 'never');
    const form: Form = members.length > 0 ? { kind: 'union', members: [...new Set(members)] } : { kind: 'never' };
    return { form, unchecked: [] };
  }

  private formOf(type: TypeName, parts: readonly Part[], limits: Keywords, hint: string): Form {
    const around: Surroundings = { parts: this.parts, child: (inner, suffix) => this.shapeFor(inner, hint + suffix) };
    if (type === 'object') return objectForm(parts, limits, around);
    if (type === 'array') return arrayForm(parts, limits, around);
    return type === 'boolean' || type === 'null' ? { kind: type } : { kind: type, limits };
  }
}

function keyOf(parts: readonly Part[]): string {
  return parts
    .map(({ id }) => id)
    .sort((a, b) => a - b)
    .join();
}

function literalContent(listed: readonly Scalar[], schemas: readonly Keywords[]): Content {
  // Only the keywords that can concern a scalar and hold no reference.
  const validator = compileSchema({
    allOf: schemas.map((schema) => ({
      ...Object.fromEntries(Object.entries(schema).filter(([keyword]) => ['type', 'enum', 'const'].includes(keyword))),
      ...limitsOf('string', [schema]).limits,
      ...limitsOf('number', [schema]).limits,
    })),
  });
  const values = [...new Set(listed)].filter((value) => validator.validate(value).length === 0);
  return {
    form: values.length > 0 ? { kind: 'literal', values } : { kind: 'never' },
    unchecked: schemas.some((schema) => 'not' in schema) ? ['not'] : [],
  };
}

function isScalar(value: unknown): value is Scalar {
  return typeof value !== 'object' || value === null;
}

/** Whether the keyword treats all types alike. */
function isGeneral(keyword: string): boolean {
  return ['description', 'enum', 'const', 'not'].includes(keyword);
}

function restricts(schema: Keywords, keyword: keyof Keywords): boolean {
  if (keyword === 'dependentRequired') return Object.values(schema[keyword] ?? {}).flat().length > 0;
  // zod says of every record that its keys are strings.
  if (keyword === 'propertyNames' && JSON.stringify(schema[keyword]) === '{"type":"string"}') return false;
  return keyword in schema;
}

/** The constant that tells a branch of a tagged union from the others, which makes a good name for it. */
function tagOf(branch: readonly Part[]): string {
  const fields = certainKeywords(branch).flatMap(({ properties = {} }) => Object.values(properties));
  const tag = fields.map((field) => (typeof field === 'object' ? field.const : undefined)).find(Boolean);
  return typeof tag === 'string' ? pascalCase(tag) : '';
}

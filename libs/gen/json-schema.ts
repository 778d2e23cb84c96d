import { checkCompatibility } from '#compat';
import { analyse, type ContractSchema, needingNames } from './declarations.js';
import { Names } from './names.js';
import { DEFINITIONS, type Keywords, type Scalar, type Schema, type TypeName } from './schema.js';
import type { ArrayForm, ObjectForm, Shape } from './shape.js';

/**
 * A draft 2020-12 schema, of which the hub admits every value. It is written in the few keywords that providers of
 * models know: `allOf` is merged, `oneOf` becomes `anyOf`, and each object is closed where it stands.
 */
export function toJsonSchema(contract: ContractSchema): Keywords {
  const { bundled, root } = analyse(contract);
  const plain = new SchemaWriter(root).document();
  if (checkCompatibility({ ...plain }, { ...bundled }).verdict === 'compatible') return plain;
  // The plain form may have lost a rule, so the contract itself goes beside it. Its `$id` keeps its references its own.
  const whole = { $id: 'urn:spine:contract', ...bundled };
  return { ...plain, allOf: [whole] };
}

/** A schema for a place inside another, and the definitions that the outer one must have for it. */
export interface EmbeddedSchema {
  schema: Keywords;
  $defs: Record<string, Keywords>;
}

/**
 * The plain form alone, to guide a model whose payload the hub will check: it may have lost a rule, and for a schema
 * that is too intricate it has lost all. The name of each definition starts with `prefix`.
 */
export function toEmbeddedSchema(contract: ContractSchema, prefix: string): EmbeddedSchema {
  try {
    return new SchemaWriter(analyse(contract).root, prefix).embedded();
  } catch (error) {
    if (error instanceof Error && error.cause instanceof RangeError) return { schema: {}, $defs: {} };
    throw error;
  }
}

class SchemaWriter {
  private readonly names: ReadonlyMap<Shape, string>;
  private isRootReferredTo = false;

  /** With a `prefix`, the root is not that of the document, and goes by that name. */
  constructor(
    private readonly root: Shape,
    private readonly prefix?: string,
  ) {
    const taken = new Names();
    const nameOf = ({ hint }: Shape): string => (prefix ? `${prefix}.` : '') + taken.take(hint || 'Option');
    this.names = new Map(needingNames(root, { objects: false }).map((shape) => [shape, nameOf(shape)]));
  }

  document(): Keywords {
    const { schema, $defs } = this.embedded();
    return { ...schema, ...(this.names.size > 0 && { $defs }) };
  }

  embedded(): EmbeddedSchema {
    const $defs = Object.fromEntries([...this.names].map(([shape, name]) => [name, this.spell(shape)]));
    const schema = this.spell(this.root);
    if (this.prefix && this.isRootReferredTo) $defs[this.prefix] = schema;
    return { schema, $defs };
  }

  private refer(shape: Shape, description?: string): Keywords {
    const isRoot = shape === this.root;
    this.isRootReferredTo ||= isRoot;
    const name = isRoot ? this.prefix : this.names.get(shape);
    const $ref = name ? DEFINITIONS + name : isRoot ? '#' : undefined;
    if ($ref === undefined) return { ...this.spell(shape), ...(description && { description }) };
    // OpenAI refuses any keyword beside a reference.
    return description ? { description, anyOf: [{ $ref }] } : { $ref };
  }

  private spell(shape: Shape): Keywords {
    return { ...(shape.description && { description: shape.description }), ...this.constraints(shape) };
  }

  private constraints({ form }: Shape): Keywords {
    switch (form.kind) {
      case 'any':
        return {};
      case 'never':
        return { not: {} };
      case 'null':
      case 'boolean':
        return { type: form.kind };
      case 'literal':
        return enumeration(form.values);
      case 'union':
        return { anyOf: form.members.map((member) => this.refer(member)) };
      case 'string':
      case 'number':
      case 'integer':
        return { type: form.kind, ...form.limits };
      case 'array':
        return this.array(form);
      case 'object':
        return this.object(form);
    }
  }

  private array({ prefix, rest, limits }: ArrayForm): Keywords {
    return {
      type: 'array',
      ...(prefix.length > 0 && { prefixItems: prefix.map((item) => this.refer(item)) }),
      items: rest ? this.refer(rest) : false,
      ...limits,
    };
  }

  private object({ fields, patterns, rest, isRestSafe, limits }: ObjectForm): Keywords {
    const additionalProperties: Schema = rest && isRestSafe ? this.refer(rest) : false;
    const properties = fields.map(({ name, shape, description }) => [name, this.refer(shape, description)] as const);
    const patternProperties = patterns.map(([pattern, value]) => [pattern, this.refer(value)] as const);
    return {
      type: 'object',
      properties: Object.fromEntries(properties),
      required: fields.filter(({ isRequired }) => isRequired).map(({ name }) => name),
      ...(patterns.length > 0 && { patternProperties: Object.fromEntries(patternProperties) }),
      additionalProperties,
      ...limits,
    };
  }
}

/** Providers want a `type` beside every `enum`. */
function enumeration(values: readonly Scalar[]): Keywords {
  const types = [...new Set(values.map((value) => (value === null ? 'null' : (typeof value as TypeName))))];
  return { type: types.length === 1 ? types[0] : types, enum: values };
}

import { type ContractSchema, type Declarations, declare, hubOnly, linesOf, NOTICE } from './declarations.js';
import { notable } from './limits.js';
import { PRELUDE } from './pydantic-prelude.js';
import { constrained, lengths, scalarType } from './pydantic-scalars.js';
import { attributeNames, docstring, literal } from './python-syntax.js';
import { type ArrayForm, type Field, isNullable, type ObjectForm, type Shape, unnamedValues } from './shape.js';

/** One Python module with a pydantic 2 model for each contract. */
export function toPydantic(contracts: readonly ContractSchema[]): string {
  const blocks = declare(contracts).flatMap((declarations) => new ModelWriter(declarations).blocks());
  return `${[`# ${NOTICE}\n${PRELUDE}`, ...blocks].join('\n\n\n')}\n`;
}

const SIMPLE_TYPES = { any: 'Any', never: '_Never', null: 'None', boolean: 'StrictBool' };

/** Methods add to `unchecked` the keywords that the annotation they return leaves out. */
class ModelWriter {
  private readonly types: ReadonlySet<string>;
  private readonly written = new Set<Shape>();
  private forwardReferences = 0;

  constructor(private readonly declarations: Declarations) {
    this.types = new Set(declarations.names.values());
  }

  blocks(): string[] {
    const { root, names } = this.declarations;
    const isClass = (shape: Shape): boolean => shape === root || fieldsOf(shape).length > 0;
    const blocks = [...names].map(([shape, name]) => {
      const lines = isClass(shape) ? this.model(shape, name) : this.alias(shape, name);
      this.written.add(shape);
      return lines.join('\n');
    });
    if (this.forwardReferences === 0) return blocks;
    const rebuilds = [...names].flatMap(([shape, name]) => (isClass(shape) ? `${name}.model_rebuild()` : []));
    return [...blocks, rebuilds.join('\n')];
  }

  private model(shape: Shape, name: string): string[] {
    const { ref, root } = this.declarations;
    const { form } = shape;
    const hasFields = form.kind === 'object' && (form.fields.length > 0 || unnamedValues(form).length === 0);
    const unchecked = [...shape.unchecked];
    const members = hasFields ? this.members(form, unchecked) : [`root: ${this.spell(shape, unchecked).join(' | ')}`];
    const text = docstring([...(shape === root ? [ref] : []), ...linesOf(shape.description)]);
    const body = [...text, ...(text.length > 0 && members.length > 0 ? [''] : []), ...members];
    return [
      ...comment(unchecked),
      `class ${name}(${hasFields ? '_Model' : '_Model, RootModel'}):`,
      ...body.map((line) => (line ? `    ${line}` : '')),
    ];
  }

  private alias(shape: Shape, name: string): string[] {
    const unchecked: string[] = [];
    const before = this.forwardReferences;
    const type = this.spell(shape, unchecked).join(' | ');
    // Python evaluates a plain alias at once, when a name further down does not exist yet. And None has no `|`.
    const isDeferred = this.forwardReferences > before || type === 'None';
    const value = isDeferred ? `TypeAliasType(${literal(name)}, ${literal(type)})` : type;
    return [...comment(unchecked), `${name} = ${value}`, ...docstring(linesOf(shape.description))];
  }

  private members(form: ObjectForm, unchecked: string[]): string[] {
    const { fields, patterns, rest, limits } = form;
    unchecked.push(...notable(limits), ...(patterns.length > 0 ? ['patternProperties'] : []));
    if (rest && rest.form.kind !== 'any') unchecked.push('additionalProperties');
    const attributes = attributeNames(
      fields.map(({ name }) => name),
      this.types,
    );
    // Where any name may arrive, one that looks like an attribute must not be taken for it.
    const config = ['model_config = ConfigDict(extra="allow", populate_by_name=False)', ''];
    return [
      ...(unnamedValues(form).length > 0 ? config : []),
      ...fields.flatMap((field) => this.field(field, attributes.get(field.name) ?? field.name)),
    ];
  }

  private field({ name, shape, isRequired, description }: Field, attribute: string): string[] {
    const unchecked: string[] = [];
    const given = this.refer(shape, unchecked).join(' | ');
    const type = isRequired || isNullable(shape) ? given : `Annotated[${given} | None, _NOT_NULL]`;
    const options = [
      ...(attribute === name ? [] : [`alias=${literal(name)}`]),
      ...(description ? [`description=${literal(description)}`] : []),
    ];
    const plain = isRequired ? '' : ' = None';
    const value = options.length > 0 ? ` = Field(${isRequired ? '' : 'default=None, '}${options.join(', ')})` : plain;
    return [...comment(unchecked), `${attribute}: ${type}${value}`];
  }

  /** The sides of a `|`. */
  private refer(shape: Shape, unchecked: string[]): string[] {
    const name = this.declarations.names.get(shape);
    if (name === undefined) return this.spell(shape, unchecked);
    if (!this.written.has(shape)) this.forwardReferences++;
    return [name];
  }

  private union(shapes: readonly Shape[], unchecked: string[]): string[] {
    const sides = [...new Set(shapes.flatMap((shape) => this.refer(shape, unchecked)))];
    if (sides.includes('Any')) return ['Any'];
    const discriminator = this.discriminator(shapes);
    return discriminator === undefined ? sides : [constrained(sides.join(' | '), { discriminator })];
  }

  /** With a tag, pydantic tries one branch and reports its faults alone. */
  private discriminator(members: readonly Shape[]): string | undefined {
    const [first, second] = members;
    if (!first || !second) return undefined;
    return fieldsOf(first).find(({ name }) => {
      const tags = members.map((member) => tagOf(member, name));
      const isDistinct = !tags.includes(undefined) && new Set(tags).size === tags.length;
      return isDistinct && attributeNames([name], this.types).get(name) === name;
    })?.name;
  }

  private spell({ form, unchecked: own }: Shape, unchecked: string[]): string[] {
    unchecked.push(...own);
    switch (form.kind) {
      case 'any':
      case 'never':
      case 'null':
      case 'boolean':
        return [SIMPLE_TYPES[form.kind]];
      case 'literal':
        return [`Literal[${form.values.map(literal).join(', ')}]`];
      case 'union':
        return this.union(form.members, unchecked);
      case 'string':
      case 'number':
      case 'integer':
        return [scalarType(form, unchecked)];
      case 'array':
        return this.array(form, unchecked);
      case 'object':
        return [this.map(form, unchecked)];
    }
  }

  private array({ prefix, rest, limits }: ArrayForm, unchecked: string[]): string[] {
    const { minItems = 0, maxItems, uniqueItems } = limits;
    if (uniqueItems) unchecked.push('uniqueItems');
    if (rest) {
      if (prefix.length > 0) unchecked.push('prefixItems');
      const item = this.union([...prefix, rest], unchecked).join(' | ');
      return [constrained(`list[${item}]`, lengths(limits.minItems, maxItems))];
    }
    // Python has no optional items, so each possible length is a tuple of its own.
    const items = prefix.map((item) => this.refer(item, unchecked).join(' | '));
    const tuples = ['()', ...items.map((_, last) => items.slice(0, last + 1).join(', '))].slice(minItems);
    return tuples.length > 0 ? tuples.map((each) => `tuple[${each}]`) : [SIMPLE_TYPES.never];
  }

  private map(form: ObjectForm, unchecked: string[]): string {
    const { patterns, limits } = form;
    if (patterns.length > 0) unchecked.push('patternProperties');
    const value = this.union(unnamedValues(form), unchecked).join(' | ') || 'Any';
    return constrained(`dict[str, ${value}]`, lengths(limits.minProperties, limits.maxProperties));
  }
}

function fieldsOf({ form }: Shape): readonly Field[] {
  return form.kind === 'object' ? form.fields : [];
}

function tagOf(member: Shape, name: string): string | undefined {
  const form = fieldsOf(member).find((field) => field.name === name && field.isRequired)?.shape.form;
  const [tag, another] = form?.kind === 'literal' ? form.values : [];
  return typeof tag === 'string' && another === undefined ? tag : undefined;
}

function comment(unchecked: readonly string[]): string[] {
  return hubOnly(unchecked).map((line) => `# ${line}`);
}

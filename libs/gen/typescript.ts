import { printable } from '#protocol';
import { type ContractSchema, type Declarations, declare, hubOnly, linesOf, NOTICE } from './declarations.js';
import { notable } from './limits.js';
import type { Scalar } from './schema.js';
import { type ArrayForm, type Field, type ObjectForm, type Shape, unnamedValues } from './shape.js';

/** One module that exports a type for each contract. It has no imports and no code that runs. */
export function toTypeScript(contracts: readonly ContractSchema[]): string {
  const blocks = declare(contracts).flatMap((declarations) => new TypeWriter(declarations).blocks());
  return `${[`// ${NOTICE}`, ...blocks].join('\n\n')}\n`;
}

/** Methods add to `unchecked` the keywords that the type they return leaves out. */
class TypeWriter {
  constructor(private readonly declarations: Declarations) {}

  blocks(): string[] {
    const { ref, root, names } = this.declarations;
    return [...names].map(([shape, name]) => {
      const unchecked: string[] = [];
      const type = this.spell(shape, unchecked).join(' | ');
      const text = [...(shape === root ? [ref] : []), ...linesOf(shape.description), ...hubOnly(unchecked)];
      return [...comment(text), `export type ${name} = ${type};`].join('\n');
    });
  }

  /** The sides of a `|`. */
  private refer(shape: Shape, unchecked: string[]): string[] {
    const name = this.declarations.names.get(shape);
    return name === undefined ? this.spell(shape, unchecked) : [name];
  }

  private union(shapes: readonly Shape[], unchecked: string[]): string[] {
    const sides = [...new Set(shapes.flatMap((shape) => this.refer(shape, unchecked)))];
    return sides.includes('unknown') ? ['unknown'] : sides;
  }

  private spell({ form, unchecked: own }: Shape, unchecked: string[]): string[] {
    unchecked.push(...own);
    switch (form.kind) {
      case 'any':
        return ['unknown'];
      case 'never':
      case 'null':
      case 'boolean':
        return [form.kind];
      case 'literal':
        return form.values.map(literal);
      case 'union':
        return this.union(form.members, unchecked);
      case 'string':
      case 'number':
      case 'integer':
        unchecked.push(...(form.kind === 'integer' ? ['integer'] : []), ...notable(form.limits));
        return [form.kind === 'string' ? 'string' : 'number'];
      case 'array':
        return [this.array(form, unchecked)];
      case 'object':
        return [this.object(form, unchecked)];
    }
  }

  private array({ prefix, rest, limits }: ArrayForm, unchecked: string[]): string {
    const { minItems = 0, maxItems, uniqueItems } = limits;
    if (minItems > prefix.length) unchecked.push('minItems');
    if (rest && maxItems !== undefined) unchecked.push('maxItems');
    if (uniqueItems) unchecked.push('uniqueItems');

    const items = prefix.map((item, index) => {
      const sides = this.refer(item, unchecked);
      return index < minItems ? sides.join(' | ') : `${operand(sides)}?`;
    });
    if (!rest) return `[${items.join(', ')}]`;
    const list = `${operand(this.refer(rest, unchecked))}[]`;
    return items.length === 0 ? list : `[${items.join(', ')}, ...${list}]`;
  }

  private object(form: ObjectForm, unchecked: string[]): string {
    const { fields, patterns, rest, limits } = form;
    unchecked.push(...notable(limits), ...(patterns.length > 0 ? ['patternProperties'] : []));
    const others = unnamedValues(form);
    if (fields.length === 0) return `{ [key: string]: ${this.union(others, unchecked).join(' | ') || 'never'} }`;

    const members = fields.flatMap((field) => this.field(field));
    // An index signature binds the named fields too, so beside them it can promise nothing.
    if (others.length > 0) members.push('[key: string]: unknown;');
    if (rest && rest.form.kind !== 'any') unchecked.push('additionalProperties');
    return ['{', ...members.map((line) => `  ${line}`), '}'].join('\n');
  }

  private field({ name, shape, isRequired, description }: Field): string[] {
    const unchecked: string[] = [];
    const type = this.refer(shape, unchecked).join(' | ');
    const key = /^[A-Za-z_$][\w$]*$/.test(name) ? name : literal(name);
    return [...comment([...linesOf(description), ...hubOnly(unchecked)]), `${key}${isRequired ? '' : '?'}: ${type};`];
  }
}

function operand(sides: readonly string[]): string {
  return sides.length > 1 ? `(${sides.join(' | ')})` : sides.join('');
}

function literal(value: Scalar): string {
  return printable(JSON.stringify(value));
}

function comment(text: readonly string[]): string[] {
  // An @ that starts a word could be an order to the compiler, such as ts-ignore or internal.
  const lines = text.map((line) => printable(line).replaceAll('*/', '*\\/').replace(/\B@/g, '\\@'));
  if (lines.length <= 1) return lines.map((line) => `/** ${line} */`);
  return ['/**', ...lines.map((line) => ` * ${line}`.trimEnd()), ' */'];
}

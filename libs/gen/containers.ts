import { compileSchema } from '#compat';
import { pascalCase } from './names.js';
import { certainKeywords, type Part, type Parts } from './parts.js';
import type { Keywords, Schema } from './schema.js';
import type { ArrayForm, Field, ObjectForm, Shape } from './shape.js';

/** What the form of a container needs from the schema around it. */
export interface Surroundings {
  readonly parts: Parts;
  /** The shape of a field or an item, whose hint is the container's followed by `suffix`. */
  child(parts: readonly Part[], suffix: string): Shape;
}

export function arrayForm(own: readonly Part[], limits: Keywords, around: Surroundings): ArrayForm {
  const { parts } = around;
  const item = (index: number, suffix: string): Shape =>
    around.child(
      [
        ...parts.inside(own, ({ prefixItems, items }) => prefixItems?.[index] ?? items),
        ...parts.perhapsInside(own, ({ contains = true, unevaluatedItems = true }) => [contains, unevaluatedItems]),
      ],
      suffix,
    );
  const { maxItems = Infinity } = limits;
  const length = Math.min(maxItems, Math.max(0, ...own.map(({ keywords }) => keywords.prefixItems?.length ?? 0)));
  const prefix = Array.from({ length }, (_, index) => item(index, `Item${index + 1}`));
  const rest = maxItems > length ? item(length, 'Item') : undefined;
  return { kind: 'array', prefix, rest: rest?.form.kind === 'never' ? undefined : rest, limits };
}

export function objectForm(own: readonly Part[], limits: Keywords, around: Surroundings): ObjectForm {
  const { parts } = around;
  const [all, certain] = [own.map(({ keywords }) => keywords), certainKeywords(own)];
  const unevaluated = parts.perhapsInside(own, (keywords) => keywords.unevaluatedProperties);
  const required = new Set(certain.flatMap((keywords) => keywords.required ?? []));

  const fields = [...new Set(all.flatMap(declaredNames))].map((name): Field => {
    const isEvaluated = certain.some((keywords) => schemasOfField(keywords, name).length > 0);
    const inner = [
      ...parts.inside(own, (keywords) => schemasOfField(keywords, name)),
      ...(isEvaluated ? [] : unevaluated),
    ];
    return {
      name,
      shape: around.child(inner, pascalCase(name) || 'Field'),
      isRequired: required.has(name),
      description: all.map((keywords) => descriptionOf(declaration(keywords, name))).findLast(Boolean),
    };
  });

  const others = parts.inside(own, (keywords) => keywords.additionalProperties);
  const patterns = own.flatMap((part) =>
    Object.entries(part.keywords.patternProperties ?? {}).map(([pattern, schema]) => {
      const beside = own.filter((other) => other !== part);
      const inner = [...parts.inside([part], () => schema), ...parts.perhapsInside(beside, unnamedSchemas)];
      return [pattern, around.child(inner, 'Value')] as const;
    }),
  );

  const isClosed =
    certain.some(({ additionalProperties }) => additionalProperties === false) ||
    (certain.some(({ properties }) => properties) && !all.some(allowsOthers));
  const rest = isClosed ? undefined : around.child([...others, ...unevaluated], 'Value');
  const isFree = !all.some((keywords) => keywords.properties ?? unnamedSchemas(keywords).length > 0);
  return { kind: 'object', fields, patterns, rest, isRestSafe: isFree || certain.some(allowsOthers), limits };
}

function declaredNames({ properties = {}, required = [], dependentRequired = {} }: Keywords): string[] {
  return [...Object.keys(properties), ...required, ...Object.entries(dependentRequired).flat(2)];
}

function declaration({ properties = {} }: Keywords, name: string): Schema | undefined {
  return Object.hasOwn(properties, name) ? properties[name] : undefined;
}

function descriptionOf(schema: Schema | undefined): string | undefined {
  return typeof schema === 'object' ? schema.description : undefined;
}

function schemasOfField(keywords: Keywords, name: string): Schema[] {
  const matching = Object.entries(keywords.patternProperties ?? {})
    // The hub's matcher, because JavaScript's can take exponential time.
    .filter(([pattern]) => compileSchema({ pattern }).validate(name).length === 0)
    .map(([, schema]) => schema);
  const schemas = [declaration(keywords, name) ?? [], matching].flat();
  return schemas.length > 0 ? schemas : [keywords.additionalProperties ?? []].flat();
}

function unnamedSchemas({ patternProperties = {}, additionalProperties, unevaluatedProperties }: Keywords): Schema[] {
  return [Object.values(patternProperties), additionalProperties ?? [], unevaluatedProperties ?? []].flat();
}

function allowsOthers({ additionalProperties = false, unevaluatedProperties = false }: Keywords): boolean {
  return additionalProperties !== false || unevaluatedProperties !== false;
}

import type { Keywords, Scalar } from './schema.js';

/** A schema as a type system sees it. It takes every value that the hub admits. Shapes may form cycles. */
export interface Shape {
  /** What to call it after the contract's own name, should it need a name. */
  readonly hint: string;
  /** Whether the contract's author made it a definition. */
  readonly isDefinition: boolean;
  readonly description: string | undefined;
  form: Form;
  /** The keywords that `form` leaves out. */
  unchecked: readonly string[];
}

export type Form =
  | { readonly kind: 'any' | 'never' | 'null' | 'boolean' }
  | { readonly kind: 'literal'; readonly values: readonly Scalar[] }
  | { readonly kind: 'union'; readonly members: readonly Shape[] }
  | ScalarForm
  | ArrayForm
  | ObjectForm;

export interface ScalarForm {
  readonly kind: 'string' | 'number' | 'integer';
  readonly limits: Keywords;
}

export interface ArrayForm {
  readonly kind: 'array';
  readonly prefix: readonly Shape[];
  /** For the items after the prefix. Undefined where there may be none. */
  readonly rest: Shape | undefined;
  readonly limits: Keywords;
}

export interface ObjectForm {
  readonly kind: 'object';
  readonly fields: readonly Field[];
  readonly patterns: readonly (readonly [pattern: string, value: Shape])[];
  /** For all other fields. Undefined where the hub refuses them. */
  readonly rest: Shape | undefined;
  /** Whether the hub admits everything that `rest` does. If not, a writer is safe only with no other fields. */
  readonly isRestSafe: boolean;
  readonly limits: Keywords;
}

export interface Field {
  readonly name: string;
  readonly shape: Shape;
  readonly isRequired: boolean;
  readonly description: string | undefined;
}

export function childrenOf({ form }: Shape): readonly Shape[] {
  switch (form.kind) {
    case 'union':
      return form.members;
    case 'array':
      return form.rest ? [...form.prefix, form.rest] : form.prefix;
    case 'object':
      return [...form.fields.map(({ shape }) => shape), ...unnamedValues(form)];
    default:
      return [];
  }
}

/** The shapes that a field which is not named may have. */
export function unnamedValues({ patterns, rest }: ObjectForm): Shape[] {
  return [...patterns.map(([, value]) => value), ...(rest ? [rest] : [])];
}

/** The members of a union, through the unions among them. Any other shape is its own only member. */
export function alternativesOf(shape: Shape): Shape[] {
  const found = new Set([shape]);
  for (const { form } of found) if (form.kind === 'union') for (const member of form.members) found.add(member);
  return [...found].filter(({ form }) => form.kind !== 'union');
}

export function isNullable(shape: Shape): boolean {
  return alternativesOf(shape).some(
    ({ form }) =>
      form.kind === 'any' || form.kind === 'null' || (form.kind === 'literal' && form.values.includes(null)),
  );
}

import { printable } from '#protocol';
import { Names } from './names.js';
import type { Scalar } from './schema.js';

const RESERVED = new Set(
  [
    // Keywords.
    'False None True and as assert async await break class continue def del elif else except finally for from global',
    'if import in is lambda nonlocal not or pass raise return try while with yield',
    // What a model already has.
    'Config construct copy dict from_orm json mro parse_file parse_obj parse_raw register schema schema_json',
    'update_forward_refs validate model_computed_fields model_config model_construct model_copy model_dump',
    'model_dump_json model_extra model_fields model_fields_set model_json_schema model_parametrized_name',
    'model_post_init model_rebuild model_validate model_validate_json model_validate_strings',
    // What a class body uses, and a field of the same name would hide.
    'list str tuple Annotated Any AwareDatetime ConfigDict Date Field Literal StrictBool StrictFloat UUID',
  ].flatMap((line) => line.split(' ')),
);

/** An attribute for each field: its own name wherever Python and pydantic allow that. */
export function attributeNames(fields: readonly string[], types: ReadonlySet<string>): Map<string, string> {
  const isReserved = (name: string): boolean => RESERVED.has(name) || types.has(name);
  const isUsable = (name: string): boolean => /^[A-Za-z]\w*$/.test(name) && !isReserved(name);
  const taken = new Names([...fields, ...types]);
  const substitute = (field: string): string => {
    // To pydantic, a leading underscore makes an attribute private.
    const word = field.replace(/\W+/g, '_').replace(/^_+|_+$/g, '') || 'field';
    return taken.take(isReserved(word) ? `${word}_` : word.replace(/^\d/, 'field_$&'));
  };
  return new Map(fields.map((field) => [field, isUsable(field) ? field : substitute(field)]));
}

export function literal(value: Scalar): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (typeof value === 'number') return Number.isInteger(value) ? BigInt(value).toString() : String(value);
  // Each of JSON's escapes means the same in Python.
  return printable(JSON.stringify(value.toWellFormed()));
}

export function docstring(text: readonly string[]): string[] {
  const [first, ...more] = text.map((line) => literal(line).slice(1, -1));
  if (first === undefined) return [];
  return more.length === 0 ? [`"""${first}"""`] : [`"""${first}`, ...more, '"""'];
}

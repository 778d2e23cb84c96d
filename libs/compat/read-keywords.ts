import type { Budget } from './budget.js';
import { ASSERTED_FORMATS, assertedFormat, HINT_FORMATS } from './formats.js';
import { childPointer, isArray, isObject, type Json, JSON_TYPES, type JsonObject, typeOf } from './json.js';
import { BOUNDS, COUNTS, isKnown, refusalOf, SUBSCHEMAS, warningOf } from './keywords.js';
import type { Pattern } from './pattern.js';
import { ANYTHING, createNode, type SchemaNode, type TypeName, ValueSet } from './schema-node.js';
import { alternatives, didYouMean, quote, shorten } from './wording.js';

/** What reading one subschema needs from the document around it. Paths are relative to the subschema. */
export interface Surroundings {
  readonly budget: Budget;
  subschema(raw: unknown, path: string): SchemaNode;
  pattern(source: string, path: string): Pattern | undefined;
  refuse(path: string, message: string): void;
  warn(path: string, message: string): void;
}

const SPELL_CHECK_STEPS = 250;
const TYPE_NAMES: readonly TypeName[] = [...JSON_TYPES, 'integer'];

/** Checks the keywords of one subschema and copies them into its node. References are left to the caller. */
export class KeywordReader {
  constructor(
    private readonly raw: JsonObject,
    private readonly node: SchemaNode,
    private readonly around: Surroundings,
  ) {}

  read(): void {
    const { raw, node, around } = this;
    for (const keyword of Object.keys(raw).filter((each) => !isKnown(each))) {
      around.budget.spend(SPELL_CHECK_STEPS, shorten(keyword, 80));
      const refusal = refusalOf(keyword);
      if (refusal) around.refuse(childPointer('', keyword), refusal);
      else around.warn(childPointer('', keyword), warningOf(keyword));
    }
    for (const keyword of BOUNDS) node[keyword] = this.take(keyword, isNumber, 'a number') ?? node[keyword];
    for (const keyword of COUNTS) node[keyword] = this.take(keyword, isCount, 'a whole number from 0') ?? node[keyword];
    for (const keyword of SUBSCHEMAS) node[keyword] = this.schema(keyword);
    node.multipleOf = this.take('multipleOf', isPositive, 'a number above 0');

    this.readDefinitions();
    this.readCombinators();
    this.readTypeAndValues();
    this.readText();
    this.readItems();
    this.readFields();
  }

  readDefinitions(): void {
    this.schemaMap('$defs');
    this.schemaMap('definitions');
  }

  private readCombinators(): void {
    const { node } = this;
    const branches = (keyword: string): SchemaNode[] | undefined => {
      const list = this.schemaList(keyword);
      if (list?.length === 0) this.around.refuse(`/${keyword}`, 'must list at least one schema');
      return list;
    };
    node.allOf = branches('allOf') ?? node.allOf;
    node.anyOf = branches('anyOf');
    node.oneOf = branches('oneOf');
    const [condition, met = ANYTHING, unmet = ANYTHING] = ['if', 'then', 'else'].map((each) => this.schema(each));
    if (condition) node.conditional = { condition, met, unmet };
    else if (met !== ANYTHING || unmet !== ANYTHING) this.around.warn('', 'has "then" or "else" without "if"');
  }

  private readTypeAndValues(): void {
    const { raw, node, around } = this;
    if (raw.type !== undefined) {
      const names = isArray(raw.type) ? raw.type : [raw.type];
      node.types = TYPE_NAMES.filter((name) => names.includes(name));
      const wrong = names.findIndex((name) => !TYPE_NAMES.some((each) => each === name));
      if (wrong >= 0 || names.length === 0) {
        const hint = isString(names[wrong]) ? didYouMean(names[wrong], TYPE_NAMES) : '';
        around.refuse('/type', `must be ${alternatives(TYPE_NAMES.map(quote))}, or a list of those${hint}`);
      }
    }
    const constant = this.take('const', isJson, 'a JSON value');
    const listed = this.take('enum', isJsonList, 'a list of JSON values');
    if (listed) node.values = new ValueSet(listed, around.budget);
    if (constant === undefined) return;
    const values = new ValueSet([constant], around.budget);
    if (listed) node.allOf = [...node.allOf, createNode({ values })];
    else node.values = values;
  }

  private readText(): void {
    const { node, around } = this;
    const source = this.take('pattern', isString, 'a string');
    if (source !== undefined) node.pattern = around.pattern(source, '/pattern');
    const format = this.take('format', isString, 'a string');
    if (format === undefined) return;
    node.format = assertedFormat(format);
    // zod names formats of its own, and spells each one out in a pattern beside it.
    if (node.format || HINT_FORMATS.has(format) || source !== undefined) return;
    around.warn('/format', `names ${quote(format)}, which is not enforced${didYouMean(format, ASSERTED_FORMATS)}`);
  }

  private readItems(): void {
    const { raw, node } = this;
    const isDraft7Tuple = isArray(raw.items);
    if (isDraft7Tuple && raw.prefixItems !== undefined) {
      this.around.refuse('/items', 'must be one schema when there is "prefixItems"');
    }
    if (!isDraft7Tuple && raw.additionalItems !== undefined) {
      this.around.warn('/additionalItems', 'has no effect unless "items" is a list');
    }
    node.prefixItems = this.schemaList(isDraft7Tuple ? 'items' : 'prefixItems') ?? node.prefixItems;
    node.items = this.schema(isDraft7Tuple ? 'additionalItems' : 'items');
    node.uniqueItems = this.take('uniqueItems', isBoolean, 'true or false') ?? false;
  }

  private readFields(): void {
    const { node, around } = this;
    node.properties = this.schemaMap('properties');
    node.required = this.take('required', isNameList, 'a list of field names, beside "properties"') ?? node.required;
    node.patternProperties = [...(this.schemaMap('patternProperties') ?? [])].flatMap(([source, schema]) => {
      const pattern = around.pattern(source, childPointer('/patternProperties', source));
      return pattern ? [[pattern, schema] as const] : [];
    });

    // Draft 7 has one keyword for both kinds of dependency.
    for (const keyword of ['dependentRequired', 'dependentSchemas', 'dependencies']) {
      const entries = this.take(keyword, isObject, 'an object');
      if (!entries) continue;
      const [names, schemas] = [new Map(node.dependentRequired), new Map(node.dependentSchemas)];
      for (const [name, entry] of Object.entries(entries)) {
        const path = childPointer(`/${keyword}`, name);
        if (keyword !== 'dependentSchemas' && isNameList(entry)) {
          names.set(name, [...(names.get(name) ?? []), ...entry]);
        } else if (keyword === 'dependentRequired') {
          around.refuse(path, 'must be a list of field names');
        } else {
          const [earlier, schema] = [schemas.get(name), around.subschema(entry, path)];
          schemas.set(name, earlier ? createNode({ allOf: [earlier, schema] }) : schema);
        }
      }
      [node.dependentRequired, node.dependentSchemas] = [names, schemas];
    }
  }

  private take<T>(keyword: string, isValid: (value: unknown) => value is T, expected: string): T | undefined {
    const value = this.raw[keyword];
    if (value === undefined || isValid(value)) return value;
    this.around.refuse(`/${keyword}`, `must be ${expected}`);
    return undefined;
  }

  private schema(keyword: string): SchemaNode | undefined {
    const value = this.raw[keyword];
    return value === undefined ? undefined : this.around.subschema(value, `/${keyword}`);
  }

  private schemaList(keyword: string): SchemaNode[] | undefined {
    const list = this.take(keyword, isArray, 'a list of schemas');
    return list?.map((each, index) => this.around.subschema(each, `/${keyword}/${index}`));
  }

  private schemaMap(keyword: string): Map<string, SchemaNode> | undefined {
    const map = this.take(keyword, isObject, 'an object whose values are schemas');
    if (!map) return undefined;
    const read = (name: string): SchemaNode => this.around.subschema(map[name], childPointer(`/${keyword}`, name));
    return new Map(Object.keys(map).map((name) => [name, read(name)]));
  }
}

const isString = (value: unknown): value is string => typeof value === 'string';
const isBoolean = (value: unknown): value is boolean => typeof value === 'boolean';
const isNumber = (value: unknown): value is number => Number.isFinite(value);
const isPositive = (value: unknown): value is number => isNumber(value) && value > 0;
const isCount = (value: unknown): value is number => isNumber(value) && Number.isInteger(value) && value >= 0;
const isNameList = (value: unknown): value is string[] => isArray(value) && value.every(isString);
const isJsonList = (value: unknown): value is Json[] => isArray(value) && isJson(value);

function isJson(value: unknown): value is Json {
  const parts = new Set([value]);
  for (const part of parts) {
    if (!typeOf(part)) return false;
    if (isArray(part) || isObject(part)) for (const inner of Object.values(part)) parts.add(inner);
  }
  return true;
}

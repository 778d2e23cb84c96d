import { Exhausted } from './budget.js';
import type { Assertion, Evaluation } from './evaluation.js';
import { childPointer, codePointLength, firstDuplicate, isArray, isObject, type JsonObject, typeOf } from './json.js';
import { MAX_ISSUES, type SchemaIssue } from './schema-error.js';
import { allowsType, NEVER, reach, type SchemaNode, type TypeName } from './schema-node.js';
import { alternatives, counted, didYouMean, MAX_LISTED, nullLast, quote, shorten } from './wording.js';

// Wording an issue, with its search for a near miss, costs far more than finding it.
const ISSUE_STEPS = 5000;
const MAX_COMPARED = 32;
const MAX_DEPTH = 400;
const MAX_KEY = 120;
const MAX_TEXT = 600;

const NOUNS: Record<TypeName, string> = {
  string: 'a string',
  number: 'a number',
  integer: 'an integer',
  boolean: 'a boolean',
  null: 'null',
  object: 'an object',
  array: 'an array',
};

/** Says why a value was refused. It runs only after a refusal, and never repeats a string or a number of the value. */
export class Explanation {
  readonly issues: SchemaIssue[] = [];

  constructor(
    private readonly evaluation: Evaluation,
    private depth = 0,
  ) {}

  explain(node: SchemaNode, value: unknown, path: string): void {
    if (this.issues.length >= MAX_ISSUES || this.evaluation.accepts(node, value)) return;
    this.evaluation.budget.spend(node.values?.list.length ?? 0, 'enum');
    // Judging a value stops at its first fault, so explaining all of them can lead deeper than judging did.
    if (++this.depth > MAX_DEPTH) throw new Exhausted('$ref');
    const failed = this.evaluation.failedAssertion(node, value);
    if (failed) this.explainAssertion(failed, node, value, path);
    if (failed !== 'types' && failed !== 'values') this.explainParts(node, value, path);
    this.depth--;
  }

  private explainParts(node: SchemaNode, value: unknown, path: string): void {
    this.evaluation.everyPart(node, value, (schema, part, key) => {
      const at = key === undefined ? path : pathTo(path, key);
      if (schema !== NEVER || key === undefined) this.explain(schema, part, at);
      else if (isObject(value)) this.add(at, unwantedField(node, value, String(key)));
      else this.add(at, 'is an item too many');
      return this.issues.length < MAX_ISSUES;
    });
  }

  private explainAssertion(failed: Assertion, node: SchemaNode, value: unknown, path: string): void {
    if (failed === 'anyOf' || failed === 'oneOf') {
      this.explainUnion(node[failed] ?? [], value, path);
    } else if (isObject(value) && (failed === 'required' || failed === 'dependentRequired')) {
      const missing = (names: readonly string[]): string[] => names.filter((name) => !Object.hasOwn(value, name));
      for (const name of missing(node.required)) this.add(pathTo(path, name), 'is required');
      for (const [given, needed] of node.dependentRequired) {
        if (!Object.hasOwn(value, given)) continue;
        for (const name of missing(needed)) this.add(pathTo(path, name), `is required when ${quote(given)} is present`);
      }
    } else if (isObject(value) && failed === 'propertyNames' && node.propertyNames) {
      for (const name of Object.keys(value)) {
        if (this.issues.length >= MAX_ISSUES) return;
        const [fault] = this.issuesOf(node.propertyNames, name, '');
        if (fault) this.add(pathTo(path, name), `has a name that ${fault.message}`);
      }
    } else if (isArray(value) && failed === 'uniqueItems') {
      const [first, second = 0] = firstDuplicate(value, this.evaluation.budget) ?? [];
      this.add(pathTo(path, second), `repeats item ${first}, and items must be unique`);
    } else {
      this.add(path, requirement(failed, node, value));
    }
  }

  /** Narrows a union to the branch that the sender meant, by type and then by tag, and reports on that alone. */
  private explainUnion(branches: readonly SchemaNode[], value: unknown, path: string): void {
    const matched = branches.flatMap((branch, index) => (this.evaluation.accepts(branch, value) ? [index + 1] : []));
    if (matched.length > 1) {
      return this.add(path, `must match exactly one alternative, but matches ${matched[0]} and ${matched[1]}`);
    }
    const options = reach(branches, nestedOptions).filter((option) => nestedOptions(option).length === 0);
    let meant = options.filter((option) => conjuncts(option).every((each) => this.fits(each, value)));
    if (meant.length === 0) return this.add(path, expectation(options, value));

    if (isObject(value) && meant.length > 1) {
      for (const [name, tags] of tagsOf(meant)) {
        if (!Object.hasOwn(value, name)) {
          if (!meant.every((option) => conjuncts(option).some(({ required }) => required.includes(name)))) continue;
          return this.add(pathTo(path, name), `is required, and must be ${alternatives(expected(tags))}`);
        }
        const tagged = meant.filter((_, index) => this.evaluation.accepts(tags[index] ?? NEVER, value[name]));
        if (tagged.length === 0) return this.add(pathTo(path, name), expectation(tags, value[name]));
        meant = tagged;
        break;
      }
    }
    const reports = meant
      .slice(0, MAX_COMPARED)
      .map((option) => this.issuesOf(option, value, path))
      .filter(({ length }) => length > 0);
    const fewest = reports.reduce((least, { length }) => Math.min(least, length), Infinity);
    const [closest, ...tied] = reports.filter(({ length }) => length === fewest);
    const firsts = new Set([closest, ...tied].map((report) => relative(report?.[0], path)));
    if (closest && firsts.size === 1) for (const issue of closest) this.add(issue.path, issue.message);
    else this.add(path, `matches no alternative: ${[...firsts].slice(0, 4).join('; or ')}`);
  }

  private fits(node: SchemaNode, value: unknown): boolean {
    const type = typeOf(value);
    return type !== undefined && allowsType(node, type) && node.values?.has(value, this.evaluation.budget) !== false;
  }

  private issuesOf(node: SchemaNode, value: unknown, path: string): SchemaIssue[] {
    const aside = new Explanation(this.evaluation, this.depth);
    aside.explain(node, value, path);
    return aside.issues;
  }

  private add(path: string, message: string): void {
    if (this.issues.length >= MAX_ISSUES) return;
    this.evaluation.budget.spend(ISSUE_STEPS, 'anyOf');
    const issue = { path: shorten(path, MAX_TEXT), message: shorten(message, MAX_TEXT) };
    // A schema that refuses extra fields and the closing rule would each report the same field.
    const gist = (text: string): string => text.replace(/ \(did you mean.*/s, '');
    if (!this.issues.some((each) => each.path === issue.path && gist(each.message) === gist(issue.message))) {
      this.issues.push(issue);
    }
  }
}

function pathTo(path: string, key: string | number): string {
  return childPointer(path, shorten(String(key), MAX_KEY));
}

function relative(issue: SchemaIssue | undefined, path: string): string {
  if (!issue) return 'none is allowed';
  return `${issue.path === path ? 'it' : issue.path} ${issue.message}`;
}

function conjuncts(node: SchemaNode): SchemaNode[] {
  return reach([node], ({ allOf }) => allOf);
}

/** The branches of a branch that is itself only a union, as in an optional union or a reference to one. */
function nestedOptions(node: SchemaNode): readonly SchemaNode[] {
  const parts = conjuncts(node);
  if (parts.some(({ types, values, properties }) => types ?? values ?? properties)) return [];
  return parts.map(({ anyOf, oneOf }) => anyOf ?? oneOf).find(Boolean) ?? [];
}

/** The fields that every option limits to listed values, each with its schema in every option. */
function tagsOf(options: readonly SchemaNode[]): [string, SchemaNode[]][] {
  const fields = options.map((option) => {
    const all = conjuncts(option).flatMap(({ properties }) => [...(properties ?? [])]);
    return new Map(all.filter(([, schema]) => conjuncts(schema).some(({ values }) => values)));
  });
  return [...(fields[0]?.keys() ?? [])]
    .map((name): [string, SchemaNode[]] => [name, fields.flatMap((each) => each.get(name) ?? [])])
    .filter(([, tags]) => tags.length === options.length && expected(tags).length > expected(tags.slice(0, 1)).length);
}

function unwantedField({ properties }: SchemaNode, object: JsonObject, name: string): string {
  if (properties?.has(name)) return 'is not allowed';
  const absent = [...(properties?.keys() ?? [])].filter((each) => !Object.hasOwn(object, each));
  return `is not a declared field${didYouMean(name, absent)}`;
}

function expected(options: readonly SchemaNode[]): string[] {
  const words = options.flatMap((option) => {
    const parts = conjuncts(option);
    const values = parts.find((part) => part.values)?.values;
    return (
      values?.list.slice(0, MAX_LISTED + 1).map(quote) ??
      parts.find((part) => part.types)?.types?.map((type) => NOUNS[type]) ??
      []
    );
  });
  return nullLast([...new Set(words)]);
}

function expectation(options: readonly SchemaNode[], value: unknown): string {
  const type = typeOf(value);
  if (!type) return 'must be a JSON value';
  const words = expected(options);
  if (words.length === 0) return 'is not allowed';
  const wanted = `must be ${alternatives(words)}`;
  if (words.includes(NOUNS.integer) && type === 'number' && !Number.isInteger(value))
    return `${wanted}, not a fraction`;

  const listed = options.flatMap(conjuncts).flatMap(({ values }) => values?.list ?? []);
  if (!listed.some((each) => typeOf(each) === type)) return `${wanted}, not ${NOUNS[type]}`;
  const texts = listed.filter((each) => typeof each === 'string');
  return `${wanted}, not another ${type}${typeof value === 'string' ? didYouMean(value, texts) : ''}`;
}

function requirement(failed: Assertion, node: SchemaNode, value: unknown): string {
  const size = (limit: 'least' | 'most', bound: number, noun: string): string => {
    const found = typeof value === 'string' ? codePointLength(value) : Object.keys(value ?? {}).length;
    return `must have at ${limit} ${counted(bound, noun)}, not ${found}`;
  };
  const matching = (): string => {
    const words = expected(node.contains ? [node.contains] : []);
    return `matching "contains"${words.length > 0 ? ` (${alternatives(words)})` : ''}`;
  };
  switch (failed) {
    case 'minimum':
      return `must be at least ${node.minimum}`;
    case 'maximum':
      return `must be at most ${node.maximum}`;
    case 'exclusiveMinimum':
      return `must be greater than ${node.exclusiveMinimum}`;
    case 'exclusiveMaximum':
      return `must be less than ${node.exclusiveMaximum}`;
    case 'multipleOf':
      return `must be a multiple of ${node.multipleOf}`;
    case 'minLength':
    case 'maxLength':
      return size(failed === 'minLength' ? 'least' : 'most', node[failed], 'character');
    case 'minItems':
    case 'maxItems':
      return size(failed === 'minItems' ? 'least' : 'most', node[failed], 'item');
    case 'minProperties':
    case 'maxProperties':
      return size(failed === 'minProperties' ? 'least' : 'most', node[failed], 'field');
    case 'minContains':
      return `must have at least ${counted(node.minContains, 'item')} ${matching()}`;
    case 'maxContains':
      return `must have at most ${counted(node.maxContains, 'item')} ${matching()}`;
    case 'format':
      return `must have the format ${node.format?.name}, as in ${quote(node.format?.example)}`;
    case 'pattern':
      return `must match the pattern ${node.pattern?.source}`;
    case 'not':
      return node.not?.values
        ? `must not be ${alternatives(expected([node.not]))}`
        : 'must not match the schema in "not"';
    default:
      return expectation([node], value);
  }
}

import { FUNCTION_NAMES, overloadsOf, spelling } from './functions.js';
import { Mistake } from './rule-error.js';
import { Steps } from './steps.js';
import { MACROS, type Node, type NodeOf } from './syntax.js';
import { DYN, listOf, NEVER, type Type, typeOf, union } from './type.js';
import { BOOL, describe, Fault, KEY, kindOf, LIST, MAP, NULL, NUMBER, STRING, TYPE, TYPE_NAMES } from './value.js';
import { quote, suggestion } from './wording.js';

type Scope = ReadonlyMap<string, Type>;

const MACRO_USAGE = new Map<string, string>([
  ['has', 'has(payload.field)'],
  ...MACROS.map((name) => [name, `list.${name}(x, …)`] as const),
]);
const WRITTEN_NAMES = [
  ...FUNCTION_NAMES.map((name) => name.replace(/^\./, '')),
  ...MACRO_USAGE.keys(),
  'matches',
].filter((name) => /^[a-z]/.test(name));

/** Throws a Mistake for the first part of the rule that cannot work on any values of these types. */
export function checkRule(rule: Node, variables: Scope): void {
  demand(rule, variables, BOOL, 'The result');
}

function demand(node: Node, scope: Scope, kinds: number, what: string): Type {
  const type = check(node, scope);
  if (!canBe(type, kinds))
    throw new Mistake(node.at, `${what} must be ${describe(kinds)} but is ${describe(type.kinds)}`);
  return type;
}

/** A type with no kinds, such as that of an item of `[]`, is never met, and so never wrong. */
function canBe(type: Type, kinds: number): boolean {
  return type.kinds === 0 || (type.kinds & kinds) !== 0;
}

function check(node: Node, scope: Scope): Type {
  switch (node.is) {
    case 'literal':
      return typeOf(kindOf(node.value));
    case 'name':
      return variable(node, scope);
    case 'field':
    case 'has': {
      const type = field(demand(node.of, scope, MAP, `The value before ${quote(node.name)}`), node.name, node.at);
      return node.is === 'has' ? typeOf(BOOL) : type;
    }
    case 'list':
      return listOf(union(node.items.map((item) => check(item, scope))));
    case 'map': {
      for (const [key] of node.entries) demand(key, scope, KEY, 'A key');
      const value = union(node.entries.map(([, each]) => check(each, scope)));
      return typeOf(MAP, { field: () => (value.kinds === 0 ? DYN : value) });
    }
    case 'and':
    case 'or':
      for (const side of [node.left, node.right])
        demand(side, scope, BOOL, `Each side of "${node.is === 'and' ? '&&' : '||'}"`);
      return typeOf(BOOL);
    case 'choice':
      demand(node.test, scope, BOOL, 'The condition');
      return union([check(node.met, scope), check(node.unmet, scope)]);
    case 'loop':
      return loop(node, scope);
    case 'call':
      return node.name === 'matches' ? matches(node, scope) : call(node, scope);
  }
}

function variable({ name, at }: NodeOf<'name'>, scope: Scope): Type {
  const type = scope.get(name) ?? (TYPE_NAMES.has(name) ? typeOf(TYPE) : undefined);
  if (type) return type;
  const hint =
    name === 'int' || name === 'uint' ? 'the type of every number is "double"' : suggestion(name, scope.keys());
  throw new Mistake(at, `Unknown variable ${quote(name)}`, hint);
}

function field(owner: Type, name: string, at: number): Type {
  if (owner.kinds === 0) return NEVER;
  const type = owner.field(name);
  if (owner.names.includes(name) || (owner.others !== 'refused' && type.kinds !== 0)) return type;
  throw new Mistake(at, `Unknown field ${quote(name)}`, suggestion(name, owner.names));
}

function loop({ macro, over, variable: name, test, yields }: NodeOf<'loop'>, outer: Scope): Type {
  const range = demand(over, outer, LIST | MAP, `The value before "${macro}"`);
  const item = union([range.kinds & LIST ? range.item() : NEVER, range.kinds & MAP ? typeOf(KEY) : NEVER]);
  const scope = new Map(outer).set(name, item);
  demand(test, scope, BOOL, `The condition of "${macro}"`);
  return macro === 'map' || macro === 'filter' ? listOf(check(yields, scope)) : typeOf(BOOL);
}

function matches({ args, at }: NodeOf<'call'>, scope: Scope): Type {
  const [text, pattern] = args;
  if (!text || !pattern || args.length > 2) throw new Mistake(at, '"matches" takes a string and a pattern');
  demand(text, scope, STRING, 'The text for "matches"');
  // Compiling a pattern takes work that cannot be counted in advance, so data cannot supply one.
  if (textOf(pattern) === undefined) throw new Mistake(pattern.at, 'The pattern must be a string literal');
  return typeOf(BOOL);
}

function call(node: NodeOf<'call'>, scope: Scope): Type {
  const { name, isMethod, args, at } = node;
  const overloads = overloadsOf(name, isMethod);
  if (overloads.length === 0) throw unknownFunction(node);
  const types = args.map((arg) => check(arg, scope));
  const [first = DYN, second = DYN] = types;
  const fitting = overloads.filter(
    ({ parameters }) =>
      parameters.length === types.length && types.every((type, index) => canBe(type, parameters[index] ?? 0)),
  );
  const [chosen] = fitting;
  if (!chosen)
    throw new Mistake(
      at,
      cannotTake(
        name,
        types.map(({ kinds }) => kinds),
      ),
    );
  if (chosen.items && !canBe(first.item(), chosen.items)) {
    throw new Mistake(
      at,
      `Each item for "${name}" must be ${describe(chosen.items)} but is ${describe(first.item().kinds)}`,
    );
  }

  const [left, right] = args;
  const text = textOf(left);
  if ((name === 'timestamp' || name === 'duration') && text !== undefined) {
    const value = chosen.run(new Steps(), text);
    if (value instanceof Fault) throw new Mistake(left?.at ?? at, value.problem, value.hint);
  }
  if (name === '_==_' || name === '_!=_') compare(at, first, left, second, right);
  if (name === '@in' && !(second.kinds & MAP)) {
    compare(at, first, left, second.item());
    if (right?.is === 'list') for (const item of right.items) checkEnum(item, first);
  }
  if (name === '@in' && left && text !== undefined && second.kinds & MAP && !(second.kinds & LIST))
    field(second, text, left.at);
  if (name === '_[_]' && right?.is === 'literal') {
    if (typeof right.value === 'string') return field(first, right.value, right.at);
    if (second.kinds === NUMBER && !(first.kinds & MAP)) return first.item(Number(right.value));
  }
  return union(fitting.map((each) => each.result(types)));
}

export function cannotTake(name: string, kinds: readonly number[]): string {
  return `Cannot apply ${quote(spelling(name))} to ${kinds.map(describe).join(' and ') || 'nothing'}`;
}

function unknownFunction({ name, isMethod, at }: NodeOf<'call'>): Mistake {
  const otherForm =
    overloadsOf(name, !isMethod).length === 0 ? undefined : isMethod ? `${name}(value)` : `value.${name}(…)`;
  const usage = MACRO_USAGE.get(name) ?? otherForm;
  if (usage) return new Mistake(at, `Wrong use of ${quote(name)}`, `write it like ${usage}`);
  return new Mistake(at, `Unknown function ${quote(name)}`, suggestion(name, WRITTEN_NAMES));
}

/** Values that can never be equal are a slip, and in a rule that denies, one that nobody would notice. */
function compare(at: number, a: Type, left: Node | undefined, b: Type, right?: Node): void {
  const isNullTest = a.kinds === NULL || b.kinds === NULL;
  if (!isNullTest && b.kinds !== 0 && !canBe(a, b.kinds)) {
    throw new Mistake(at, `Cannot compare ${describe(a.kinds)} with ${describe(b.kinds)}`);
  }
  checkEnum(left, b);
  checkEnum(right, a);
}

function checkEnum(node: Node | undefined, { strings }: Type): void {
  const text = textOf(node);
  if (!node || text === undefined || !strings || strings.has(text)) return;
  throw new Mistake(node.at, `The schema does not allow the value ${quote(text)}`, suggestion(text, strings));
}

function textOf(node: Node | undefined): string | undefined {
  return node?.is === 'literal' && typeof node.value === 'string' ? node.value : undefined;
}

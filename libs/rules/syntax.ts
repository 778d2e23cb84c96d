import { parse } from '@bufbuild/cel';
import { Mistake } from './rule-error.js';
import { scan } from './scan.js';
import { quote } from './wording.js';

type Parsed = ReturnType<typeof parse>;
type Expr = NonNullable<Parsed['expr']>;
type Part<Case> = Extract<Expr['exprKind'], { case: Case }>['value'];

export const MACROS = ['all', 'exists', 'exists_one', 'filter', 'map'] as const;

/** `at` is an offset into the expression. A method's receiver is its first argument. */
export type Node = { readonly at: number } & (
  | { readonly is: 'literal'; readonly value: null | boolean | number | string | Uint8Array }
  | { readonly is: 'name'; readonly name: string }
  | { readonly is: 'field' | 'has'; readonly of: Node; readonly name: string }
  | { readonly is: 'list'; readonly items: readonly Node[] }
  | { readonly is: 'map'; readonly entries: readonly (readonly [Node, Node])[] }
  | { readonly is: 'and' | 'or'; readonly left: Node; readonly right: Node }
  | { readonly is: 'choice'; readonly test: Node; readonly met: Node; readonly unmet: Node }
  | { readonly is: 'call'; readonly name: string; readonly isMethod: boolean; readonly args: readonly Node[] }
  | {
      readonly is: 'loop';
      readonly macro: (typeof MACROS)[number];
      readonly over: Node;
      readonly variable: string;
      readonly test: Node;
      readonly yields: Node;
    }
);
export type NodeOf<Is> = Node & { readonly is: Is };

const MAX_DEPTH = 100;

/** Throws a Mistake. */
export function parseRule(expression: string): Node {
  const { text, offsets } = scan(expression);
  // The parser places some operators at the space before them.
  const original = (offset: number): number => offsets[text[offset] === ' ' ? offset + 1 : offset] ?? expression.length;
  let parsed: Parsed;
  try {
    parsed = parse(text);
  } catch (error) {
    const offset = (error as { location?: { start: { offset: number } } }).location?.start.offset ?? 0;
    const rest = text.slice(offset).trim();
    throw new Mistake(original(offset), rest === '' ? 'The rule ends too soon' : `Cannot read ${quote(rest)}`);
  }
  return new Reader(parsed, original).read(parsed.expr, 0);
}

/** Turns the parser's protobuf tree, in which macros are spelt out as folds, into Nodes. */
class Reader {
  constructor(
    private readonly parsed: Parsed,
    private readonly original: (offset: number) => number,
  ) {}

  read(expr: Expr | undefined, depth: number): Node {
    const position = this.parsed.sourceInfo?.positions[String(expr?.id)] ?? 0;
    const at = this.original(position);
    const afterDot = this.original(position + 1);
    if (depth > MAX_DEPTH) throw new Mistake(at, `Operations are nested more than ${MAX_DEPTH} deep`);
    const inner = (part: Expr | undefined): Node => this.read(part, depth + 1);
    const kind = expr?.exprKind;
    switch (kind?.case) {
      case 'constExpr':
        return literal(kind.value, at);
      case 'identExpr':
        return { is: 'name', at, name: kind.value.name };
      case 'selectExpr': {
        const { testOnly, operand, field } = kind.value;
        return { is: testOnly ? 'has' : 'field', at: testOnly ? at : afterDot, of: inner(operand), name: field };
      }
      case 'listExpr':
        return { is: 'list', at, items: kind.value.elements.map(inner) };
      case 'structExpr': {
        if (kind.value.messageName !== '') throw new Mistake(at, 'A rule cannot build a protobuf message');
        const entries = kind.value.entries.map(
          ({ keyKind, value }) => [inner(keyKind.case === 'mapKey' ? keyKind.value : undefined), inner(value)] as const,
        );
        return { is: 'map', at, entries };
      }
      case 'callExpr':
        return call(kind.value, kind.value.target ? afterDot : at, inner);
      case 'comprehensionExpr': {
        const written = this.parsed.sourceInfo?.macroCalls[String(expr?.id)]?.exprKind;
        return loop(written?.case === 'callExpr' ? written.value.function : '', kind.value, afterDot, inner);
      }
      default:
        throw new Mistake(at, 'Cannot read the rule');
    }
  }
}

function literal({ constantKind: constant }: Part<'constExpr'>, at: number): Node {
  switch (constant.case) {
    case 'int64Value':
    case 'uint64Value':
    case 'doubleValue': {
      const value = Number(constant.value);
      const fits = constant.case === 'doubleValue' ? Number.isFinite(value) : Number.isSafeInteger(value);
      if (!fits) throw new Mistake(at, 'The number is too large to be exact');
      return { is: 'literal', at, value };
    }
    case 'boolValue':
    case 'stringValue':
    case 'bytesValue':
      return { is: 'literal', at, value: constant.value };
    default:
      return { is: 'literal', at, value: null };
  }
}

function call({ function: name, target, args }: Part<'callExpr'>, at: number, inner: (part?: Expr) => Node): Node {
  const [first, second, third] = args;
  if (name === '_&&_') return { is: 'and', at, left: inner(first), right: inner(second) };
  if (name === '_||_') return { is: 'or', at, left: inner(first), right: inner(second) };
  if (name === '_?_:_') return { is: 'choice', at, test: inner(first), met: inner(second), unmet: inner(third) };
  if (name === 'quote' && target?.exprKind.case === 'identExpr' && target.exprKind.value.name === 'strings') {
    return { is: 'call', at, name: 'strings.quote', isMethod: false, args: args.map(inner) };
  }
  return { is: 'call', at, name, isMethod: !!target, args: (target ? [target, ...args] : args).map(inner) };
}

function loop(written: string, fold: Part<'comprehensionExpr'>, at: number, inner: (part?: Expr) => Node): Node {
  const macro = MACROS.find((each) => each === written) ?? 'exists_one';
  const always: Node = { is: 'literal', at, value: true };
  const common = { is: 'loop', at, macro, over: inner(fold.iterRange), variable: fold.iterVar } as const;
  const step = argumentsOf(fold.loopStep);
  // The step is `result && test`, `result || test`, `result + [item]`, or `test ? result + … : result`.
  if (macro === 'all' || macro === 'exists') return { ...common, test: inner(step[1]), yields: always };
  if (macro === 'exists_one') return { ...common, test: inner(step[0]), yields: always };
  const isFiltered = step.length === 3;
  const appended = (isFiltered ? argumentsOf(step[1]) : step)[1]?.exprKind;
  const yields = inner(appended?.case === 'listExpr' ? appended.value.elements[0] : undefined);
  return { ...common, test: isFiltered ? inner(step[0]) : always, yields };
}

function argumentsOf(expr: Expr | undefined): readonly Expr[] {
  return expr?.exprKind.case === 'callExpr' ? expr.exprKind.value.args : [];
}

import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { quote } from '#protocol';
import { type Document, DocumentError, placeAt } from './document.js';
import { numberFault } from './number-literal.js';

const SYNTAX_FAULTS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'expected a finite number, true, false, null, or text in straight double quotes',
  PropertyNameExpected: 'a name in double quotes is missing',
  ValueExpected: 'a value is missing',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing before this',
  CloseBraceExpected: 'a closing } is missing',
  CloseBracketExpected: 'a closing ] is missing',
  EndOfFileExpected: 'more follows the end of the value',
  UnexpectedEndOfString: 'this string has no closing quote on its line',
  InvalidEscapeCharacter: 'this string has an unknown escape. Write a backslash as \\\\',
  InvalidCharacter: 'this string holds a raw tab or control character',
};

type Refuse = (offset: number, fault: string) => never;

/** Reads JSON, with the comments and trailing commas that editors allow. It refuses what `JSON.parse` would change. */
export function parseJson(text: string, file: string): Document {
  const refuse: Refuse = (offset, fault) => {
    throw new DocumentError(placeAt(file, text, offset), fault);
  };
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowTrailingComma: true });
  const [first] = errors;
  if (first) {
    const fault = SYNTAX_FAULTS[printParseErrorCode(first.error)];
    refuse(first.offset, fault ? `not valid JSON: ${fault}` : 'not valid JSON');
  }
  if (!root) return refuse(0, 'there is no JSON value');
  return { value: valueOf(root, text, refuse), placeOf: (path) => placeAt(file, text, offsetOf(root, path)) };
}

function valueOf(node: Node, text: string, refuse: Refuse): unknown {
  const { type, children = [], offset, length } = node;
  if (type === 'array') return children.map((item) => valueOf(item, text, refuse));
  if (type === 'object') {
    const members = new Map<string, unknown>();
    for (const property of children) {
      const [key, value] = property.children as [Node, Node];
      const name = String(key.value);
      if (members.has(name)) refuse(key.offset, `the key ${quote(name)} is here twice. Keep one`);
      members.set(name, valueOf(value, text, refuse));
    }
    return Object.fromEntries(members);
  }
  const fault = type === 'number' ? numberFault(text.slice(offset, offset + length), Number(node.value)) : undefined;
  return fault ? refuse(offset, fault) : node.value;
}

function offsetOf(root: Node, path: readonly string[]): number {
  let node: Node | undefined = root;
  let { offset } = root;
  for (const step of path) {
    const children: Node[] = node?.children ?? [];
    const child: Node | undefined =
      node?.type === 'array' ? children[Number(step)] : children.find((pair) => pair.children?.[0]?.value === step);
    if (!child) break;
    ({ offset } = child);
    node = child.type === 'property' ? child.children?.[1] : child;
  }
  return offset;
}

// JSON is shown from its own text. Parsing it would round long numbers, and reorder members that have numbers as names.
import { createScanner, findNodeAtLocation, parseTree } from 'jsonc-parser';
import { visible } from './format.js';

export interface Piece {
  kind: 'name' | 'string' | 'literal' | 'plain';
  text: string;
}

/** The text of one top-level member. */
export function memberOf(json: string, name: string): string | undefined {
  const tree = parseTree(json);
  const node = tree && findNodeAtLocation(tree, [name]);
  return node && json.slice(node.offset, node.offset + node.length);
}

/** Indented, in pieces to colour. */
export function* piecesOf(json: string): Generator<Piece> {
  const scanner = createScanner(json, true);
  const next = (): string => (scanner.scan(), json.slice(scanner.getTokenOffset(), scanner.getPosition()));
  const opens = (token: string): boolean => token === '{' || token === '[';
  const closes = (token: string): boolean => token === '}' || token === ']';

  let depth = 0;
  for (let token = next(), following = next(); token !== ''; token = following, following = next()) {
    if (opens(token)) depth++;
    if (closes(following)) depth--;
    const isLiteral = /^[\w-]/.test(token);
    const kind = token.startsWith('"') ? (following === ':' ? 'name' : 'string') : isLiteral ? 'literal' : 'plain';
    yield { kind, text: token === ':' ? ': ' : visible(token) };
    if (token === ',' || opens(token) !== closes(following)) yield { kind: 'plain', text: `\n${'  '.repeat(depth)}` };
  }
}

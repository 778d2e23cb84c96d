import { Mistake } from './rule-error.js';
import { quote } from './wording.js';

export const MAX_LENGTH = 4096;
const MAX_BRACKETS = 32;

const RAW_STRING = String.raw`[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"\n]*"|'[^'\n]*')`;
const STRING = String.raw`"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\.|[^\\"\n])*"|'(?:\\.|[^\\'\n])*'`;
const TOKEN = new RegExp(
  String.raw`(?<gap>(?:[ \t\r\n\f]|//[^\n]*)+)|[bB]?(?:${RAW_STRING}|${STRING})|\w+|[=!]==?|[<>]=|&&|\|\||[^]`,
  'gu',
);
const CLOSERS = new Map(Object.entries({ '(': ')', '[': ']', '{': '}' }));
const MEANT = new Map(Object.entries({ '=': '==', '===': '==', '!==': '!=', '&': '&&', '|': '||' }));

export interface Scanned {
  readonly text: string;
  /** For each position in `text`, its position in the expression. */
  readonly offsets: readonly number[];
}

/**
 * Prepares an expression for the parser, which recurses on brackets, takes half a second on 4,000 spaces, refuses a
 * comment on the last line, and blames the start of a call for a bracket that is missing at its end.
 */
export function scan(expression: string): Scanned {
  if (expression.length > MAX_LENGTH) throw new Mistake(MAX_LENGTH, `The rule passes ${MAX_LENGTH} characters`);
  let text = '';
  const offsets: number[] = [];
  const open: { readonly bracket: string; readonly index: number }[] = [];
  for (const { 0: token, index, groups } of expression.matchAll(TOKEN)) {
    const meant = MEANT.get(token);
    if (meant) throw new Mistake(index, `Unknown operator ${quote(token)}`, `did you mean ${quote(meant)}?`);
    if (token === '"' || token === "'") throw new Mistake(index, 'Unclosed string');
    if (CLOSERS.has(token) && open.push({ bracket: token, index }) > MAX_BRACKETS) {
      throw new Mistake(index, `Brackets are nested more than ${MAX_BRACKETS} deep`);
    }
    if (')]}'.includes(token) && CLOSERS.get(open.pop()?.bracket ?? '') !== token) {
      throw new Mistake(index, `Unexpected ${quote(token)}`);
    }
    const kept = groups?.gap === undefined ? token : text === '' || CLOSERS.has(text.slice(-1)) ? '' : ' ';
    text += kept;
    for (let at = 0; at < kept.length; at++) offsets.push(index + at);
  }
  const unclosed = open.pop();
  if (unclosed) throw new Mistake(unclosed.index, `Unclosed ${quote(unclosed.bracket)}`);
  if (text === '') throw new Mistake(0, 'Expected a condition');
  return { text, offsets };
}

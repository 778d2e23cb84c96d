import { type AST, RegExpParser } from '@eslint-community/regexpp';
import { type CharSet, complement, DIGIT, LINE_BREAK, range, setOfEscape, union, WORD } from './char-set.js';

/** A regular expression, cut down to what decides whether it matches. */
export type Regex =
  | { readonly kind: 'char'; readonly set: CharSet }
  | { readonly kind: 'sequence' | 'choice'; readonly parts: readonly Regex[] }
  | { readonly kind: 'repeat'; readonly body: Regex; readonly min: number; readonly max: number }
  | { readonly kind: 'lookahead'; readonly body: Regex; readonly negate: boolean }
  | { readonly kind: 'anchor'; readonly at: Anchor };

export type Anchor = 'start' | 'end' | 'boundary' | 'inside';

const MAX_LENGTH = 4096;
const MAX_NESTING = 32;
const parser = new RegExpParser({ ecmaVersion: 2024 });

/** Throws a SyntaxError for a pattern that is malformed, or that cannot be matched in linear time. */
export function parseRegex(source: string): Regex {
  if (source.length > MAX_LENGTH) throw new SyntaxError(`it is longer than ${MAX_LENGTH} characters`);
  // Python spells a named group its own way.
  const text = source.replaceAll(/\\.|\[(?:\\.|[^\\\]])*\]?|\(\?P</gs, (token) => (token === '(?P<' ? '(?<' : token));
  try {
    return choice(parse(text, true) ?? parse(text, false), 0);
  } catch (error) {
    if (error instanceof RangeError) throw new SyntaxError(`it nests groups more than ${MAX_NESTING} deep`);
    throw error;
  }
}

/** Unicode mode refuses harmless habits such as `\_` and `[\w-.]`, so the older grammar gets a second try. */
function parse(text: string, unicode: false): AST.Pattern;
function parse(text: string, unicode: true): AST.Pattern | undefined;
function parse(text: string, unicode: boolean): AST.Pattern | undefined {
  try {
    const pattern = parser.parsePattern(text, 0, text.length, { unicode });
    if (!unicode && /[\u{10000}-\u{10ffff}]|\\ud[89ab]/iu.test(text)) {
      throw new SyntaxError('it has characters beyond U+FFFF, and is not valid in Unicode mode');
    }
    return pattern;
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    if (unicode) return undefined;
    throw new SyntaxError(error.message.replace(/^Invalid regular expression: .*: /s, '').toLowerCase());
  }
}

function choice({ alternatives }: { alternatives: AST.Alternative[] }, depth: number): Regex {
  if (depth > MAX_NESTING) throw new RangeError();
  const parts = alternatives.map(({ elements }): Regex => ({
    kind: 'sequence',
    parts: elements.map((each) => element(each, depth + 1)),
  }));
  return { kind: 'choice', parts };
}

function element(node: AST.Element, depth: number): Regex {
  switch (node.type) {
    case 'Group':
    case 'CapturingGroup':
      return choice(node, depth);
    case 'Quantifier':
      return { kind: 'repeat', body: element(node.element, depth), min: node.min, max: node.max };
    case 'Backreference':
      throw new SyntaxError('a backreference cannot be matched in linear time');
    case 'Assertion':
      if (node.kind === 'lookbehind') throw new SyntaxError('lookbehind is not supported');
      if (node.kind === 'lookahead') return { kind: 'lookahead', body: choice(node, depth), negate: node.negate };
      if (node.kind === 'word') return { kind: 'anchor', at: node.negate ? 'inside' : 'boundary' };
      return { kind: 'anchor', at: node.kind };
    default:
      return { kind: 'char', set: charSet(node) };
  }
}

function charSet(node: AST.Node): CharSet {
  switch (node.type) {
    case 'Character':
      // The older grammar reads `\A`, `\Z` and `\p` as plain letters, which is never what their author meant.
      if (/^\\[a-z]$/i.test(node.raw) && node.raw.codePointAt(1) === node.value) {
        throw new SyntaxError(`${node.raw} has no meaning here in ECMAScript syntax`);
      }
      return range(node.value);
    case 'CharacterClassRange':
      return range(node.min.value, node.max.value);
    case 'CharacterClass': {
      const set = union(node.elements.map(charSet));
      return node.negate ? complement(set) : set;
    }
    case 'CharacterSet': {
      if (node.kind === 'any') return complement(LINE_BREAK);
      if (node.kind === 'space' || node.kind === 'property') return setOfEscape(node.raw);
      const set = node.kind === 'digit' ? DIGIT : WORD;
      return node.negate ? complement(set) : set;
    }
    default:
      throw new SyntaxError(`${node.raw} is not supported`);
  }
}

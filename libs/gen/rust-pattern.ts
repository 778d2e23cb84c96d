import { type AST, RegExpParser } from '@eslint-community/regexpp';

// ECMAScript's own sets. Rust's escapes of the same names take in all of Unicode.
const SETS = {
  digit: '0-9',
  word: '0-9A-Za-z_',
  space: String.raw`\t-\r \x{a0}\x{1680}\x{2000}-\x{200a}\x{2028}\x{2029}\x{202f}\x{205f}\x{3000}\x{feff}`,
};
const ANY = String.raw`[^\n\r\x{2028}\x{2029}]`;

/** Rust unrolls counted repeats, and refuses a pattern that grows too large. That would fail the whole import. */
const MAX_UNROLLED = 2000;

class Untranslatable extends SyntaxError {}

/** An ECMAScript pattern for pydantic's engine, which is Rust's. Undefined where that cannot mean just the same. */
export function rustPattern(source: string): string | undefined {
  try {
    const pattern = new RegExpParser({ ecmaVersion: 2024 }).parsePattern(source, 0, source.length, { unicode: true });
    return unrolledSize(pattern) <= MAX_UNROLLED ? translate(pattern) : undefined;
  } catch (error) {
    if (error instanceof SyntaxError) return undefined;
    throw error;
  }
}

function translate(node: AST.Node): string {
  switch (node.type) {
    case 'Pattern':
      return node.alternatives.map(translate).join('|');
    case 'Group':
    case 'CapturingGroup':
      return `(?:${node.alternatives.map(translate).join('|')})`;
    case 'Alternative':
      return node.elements.map(translate).join('');
    case 'Quantifier':
      return translate(node.element) + node.raw.slice(node.element.raw.length);
    case 'Assertion':
      if (node.kind === 'start' || node.kind === 'end') return node.raw;
      break;
    case 'CharacterClass':
      if (node.elements.length > 0) return `[${node.negate ? '^' : ''}${node.elements.map(translate).join('')}]`;
      break;
    case 'CharacterClassRange':
      return `${translate(node.min)}-${translate(node.max)}`;
    case 'CharacterSet':
      if (node.kind === 'any') return ANY;
      if (node.kind !== 'property') return `[${node.negate ? '^' : ''}${SETS[node.kind]}]`;
      break;
    case 'Character':
      if (String.fromCodePoint(node.value).isWellFormed()) return character(node.value);
      break;
    default:
  }
  throw new Untranslatable();
}

function character(codePoint: number): string {
  const char = String.fromCodePoint(codePoint);
  if (/[\\.+*?()|[\]{}^$&~-]/.test(char)) return `\\${char}`;
  // In a set, a colon could begin one of Rust's [:named:] classes.
  return /[ -9;-~]/.test(char) ? char : `\\x{${codePoint.toString(16)}}`;
}

function unrolledSize(node: AST.Node): number {
  if (node.type === 'Quantifier') return unrolledSize(node.element) * (node.max === Infinity ? node.min + 1 : node.max);
  if (node.type === 'Alternative') return node.elements.reduce((sum, each) => sum + unrolledSize(each), 1);
  return 'alternatives' in node ? node.alternatives.reduce((sum, each) => sum + unrolledSize(each), 0) : 1;
}

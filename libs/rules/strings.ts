// CEL's strings extension. The library's own counts UTF-16 units where `size` counts characters, and its `replace` is
// quadratic, so only `format` and `strings.quote` come from there.
import { celEnv, type CelInput, isCelError, parse, plan } from '@bufbuild/cel';
import { strings } from '@bufbuild/cel/ext';
import { type Overload, overload } from './overload.js';
import type { Steps } from './steps.js';
import { printTime } from './time.js';
import { listOf, typeOf } from './type.js';
import { BOOL, Fault, KEY, kindOf, LIST, NULL, NUMBER, STRING, Time } from './value.js';

const env = celEnv({ funcs: strings });
const libraryFormat = plan(env, parse('text.format(values)'));
const libraryQuote = plan(env, parse('strings.quote(text)'));

const SPACE = /\p{White_Space}/u;
const CLAUSE = /%(?:\.\d*)?[^]/g;
// V8's search skips ahead only on this many characters of what it looks for. Beyond that, it can be quadratic.
const MAX_LINEAR_NEEDLE = 250;

export const STRING_FUNCTIONS: readonly Overload[] = [
  overload('.contains', [STRING, STRING], BOOL, (steps, text: string, part: string) => {
    search(steps, text, part);
    return text.includes(part);
  }),
  ...(['startsWith', 'endsWith'] as const).map((name) =>
    overload(`.${name}`, [STRING, STRING], BOOL, (steps, text: string, part: string) => {
      steps.scan(2 * Math.min(text.length, part.length));
      return text[name](part);
    }),
  ),
  overload('.charAt', [STRING, NUMBER], STRING, (steps, text: string, index: number) => {
    const at = unitAt(steps, text, index);
    return at === undefined ? outside() : text.slice(at, at + widthAt(text, at));
  }),
  ...withOptional(
    '.substring',
    [STRING, NUMBER, NUMBER],
    STRING,
    (steps, text: string, start: number, end?: number) => {
      const [from, to] = [unitAt(steps, text, start), end === undefined ? text.length : unitAt(steps, text, end)];
      return from === undefined || to === undefined || from > to ? outside() : text.slice(from, to);
    },
  ),
  ...(['indexOf', 'lastIndexOf'] as const).flatMap((name) =>
    withOptional(`.${name}`, [STRING, STRING, NUMBER], NUMBER, (steps, text: string, part: string, start?: number) => {
      const from = start === undefined ? undefined : unitAt(steps, text, start);
      if (start !== undefined && from === undefined) return outside();
      search(steps, text, part, name === 'lastIndexOf');
      const at = text[name](part, from);
      return at < 0 ? -1 : characters(steps, text.slice(0, at));
    }),
  ),
  changeCase('.lowerAscii', /[A-Z]+/g, (letters) => letters.toLowerCase()),
  changeCase('.upperAscii', /[a-z]+/g, (letters) => letters.toUpperCase()),
  overload('.trim', [STRING], STRING, (steps, text: string) => {
    let [from, to] = [0, text.length];
    for (; from < to && SPACE.test(text.charAt(from)); from++) steps.spend(3);
    for (; from < to && SPACE.test(text.charAt(to - 1)); to--) steps.spend(3);
    return text.slice(from, to);
  }),
  ...withOptional(
    '.split',
    [STRING, STRING, NUMBER],
    () => listOf(typeOf(STRING)),
    (steps, text: string, separator: string, limit: number = -1) => {
      if (!Number.isInteger(limit)) return new Fault('The limit is not a whole number');
      return limit === 0 || text + separator === '' ? [] : split(steps, text, separator, limit - 1);
    },
  ),
  ...withOptional(
    '.replace',
    [STRING, STRING, STRING, NUMBER],
    STRING,
    (steps, text: string, old: string, replacement: string, limit: number = -1) => {
      if (!Number.isInteger(limit)) return new Fault('The limit is not a whole number');
      if (old !== '' || limit === 0) return join(steps, split(steps, text, old, limit), replacement);
      // The empty string is found before each character, and at the end.
      const pieces = text === '' ? [] : split(steps, text, '', limit - 1);
      return join(steps, ['', ...pieces, ...(limit < 0 || limit > pieces.length ? [''] : [])], replacement);
    },
  ),
  ...withOptional('.join', [LIST, STRING], STRING, join).map((each) => ({ ...each, items: STRING })),
  overload('.format', [STRING, LIST], STRING, format),
  overload('strings.quote', [STRING], STRING, (steps, text: string) => {
    steps.spend(100 + 4 * text.length);
    return libraryQuote({ text });
  }),
];

/** A lone surrogate counts as one. */
export function characters(steps: Steps, text: string): number {
  steps.scan(text.length);
  let count = 0;
  for (let at = 0; at < text.length; at += widthAt(text, at)) count++;
  return count;
}

function widthAt(text: string, at: number): number {
  return (text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
}

/** Where the character `index` starts. The end of the text counts as a position. */
function unitAt(steps: Steps, text: string, index: number): number | undefined {
  if (!Number.isInteger(index) || index < 0 || index > text.length) return undefined;
  steps.scan(index);
  let at = 0;
  for (let passed = 0; passed < index; passed++) at += widthAt(text, at);
  return at > text.length ? undefined : at;
}

function outside(): Fault {
  return new Fault('The position is outside the string');
}

/** With and without the last parameter. */
function withOptional<Args extends unknown[]>(
  ...[name, parameters, result, run]: Parameters<typeof overload<Args>>
): Overload[] {
  return [parameters.slice(0, -1), parameters].map((each) => overload(name, each, result, run));
}

function search(steps: Steps, text: string, part: string, isBackwards = false): void {
  const places = Math.max(0, text.length - part.length + 1);
  const isNaive = isBackwards || part.length > MAX_LINEAR_NEEDLE;
  steps.spend(4 + places / 2 + (places > 0 ? part.length / 4 : 0) + (isNaive ? (places * part.length) / 8 : 0));
}

function changeCase(name: string, letters: RegExp, change: (found: string) => string): Overload {
  return overload(name, [STRING], STRING, (steps, text: string) => {
    steps.scan(32 + 2 * text.length);
    // On ASCII alone, JavaScript's own change is the same and far quicker.
    if (Buffer.byteLength(text) === text.length) return change(text);
    steps.spend(4 * text.length);
    return text.replace(letters, change);
  });
}

/** Cuts at most `cuts` times, or without limit if that is negative. */
function split(steps: Steps, text: string, separator: string, cuts: number): string[] {
  search(steps, text, separator);
  const pieces: string[] = [];
  let from = 0;
  while (pieces.length !== cuts) {
    const at = separator === '' ? from + widthAt(text, from) : text.indexOf(separator, from);
    if (at < 0 || at >= text.length) break;
    steps.spend(5);
    pieces.push(text.slice(from, at));
    from = at + separator.length;
  }
  pieces.push(text.slice(from));
  return pieces;
}

function join(steps: Steps, pieces: readonly unknown[], separator: string = ''): string | Fault {
  for (const piece of pieces) {
    if (typeof piece !== 'string') return new Fault('"join" met an item that is not a string');
    steps.scan(8 + piece.length + separator.length);
  }
  return pieces.join(separator);
}

function format(steps: Steps, text: string, list: readonly unknown[]): unknown {
  // The library builds an Intl.NumberFormat for each "%f", and an Error for a clause that does not fit.
  steps.spend(2000 + 8 * text.length + 4000 * list.length);
  const clauses = (text.match(CLAUSE) ?? []).filter((clause) => clause !== '%%');
  const values = list.map((value, at) => {
    if (typeof value === 'string') steps.spend(16 * value.length);
    if (value instanceof Time) return printTime(steps, value);
    return Number.isSafeInteger(value) && !/[ef]$/.test(clauses[at] ?? '') ? BigInt(value as number) : value;
  });
  if (!values.every((value) => typeof value === 'bigint' || kindOf(value) & (KEY | NULL))) {
    return new Fault('"format" takes only strings, numbers, bools, times and null');
  }
  const result = libraryFormat({ text, values: values as CelInput[] });
  return isCelError(result) ? new Fault('The format does not fit its values') : result;
}

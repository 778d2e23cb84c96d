import { type ErrorCode, SpineError } from './errors.js';
import { quote } from './issues.js';
import { LIMITS, limitExceeded } from './limits.js';

const NUMBER = /-?\d+(\.\d+)?([eE][+-]?\d+)?/y;

/**
 * Parses signed JSON, and refuses what two languages would read differently: duplicate keys, integers that a double
 * cannot hold, and text that has no UTF-8 form.
 */
export function parseStrictJson(text: string, what: string, code: ErrorCode): unknown {
  const refuse = (fault: string): never => {
    throw new SpineError(code, `The ${what} ${fault}.`);
  };
  if (!text.isWellFormed()) refuse('holds a lone surrogate, which UTF-8 cannot carry. Write it as a \\u escape');

  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    // The engine's message can quote the text, which may be personal. Only the place is passed on.
    const offset = /position (\d+)/.exec(String(error))?.[1];
    refuse(`is not valid JSON${offset ? ` at character ${offset}` : ''}`);
  }
  scan(text, refuse);
  return value;
}

/** Walks text that is known to be valid JSON, for what `JSON.parse` lets through in silence. */
function scan(text: string, refuse: (fault: string) => never): void {
  // One entry per open container: the keys seen so far in an object, or null in an array.
  const open: (Set<string> | null)[] = [];
  let keysAwaitingNext: Set<string> | null | undefined;

  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (char === '"') {
      const end = endOfString(text, at);
      if (keysAwaitingNext) {
        const raw = text.slice(at + 1, end);
        const key = raw.includes('\\') ? (JSON.parse(`"${raw}"`) as string) : raw;
        if (keysAwaitingNext.has(key)) refuse(`has the key ${quote(key)} twice in one object`);
        keysAwaitingNext.add(key);
        keysAwaitingNext = null;
      }
      at = end;
    } else if (char === '{' || char === '[') {
      keysAwaitingNext = char === '{' ? new Set() : null;
      if (open.push(keysAwaitingNext) > LIMITS.depth.max) throw limitExceeded('depth');
    } else if (char === '}' || char === ']') {
      open.pop();
    } else if (char === ',') {
      keysAwaitingNext = open.at(-1);
    } else if (char === '-' || (char >= '0' && char <= '9')) {
      NUMBER.lastIndex = at;
      const [literal = '', fraction, exponent] = NUMBER.exec(text) ?? [];
      const isInteger = fraction === undefined && exponent === undefined;
      if (isInteger && !Number.isSafeInteger(Number(literal))) {
        refuse(`has an integer past ±(2^53 − 1) at character ${at}. Send it as a string`);
      }
      if (!Number.isFinite(Number(literal))) refuse(`has a number too large for a double at character ${at}`);
      at += literal.length - 1;
    }
  }
}

function endOfString(text: string, start: number): number {
  let end = start;
  let backslashes: number;
  do {
    end = text.indexOf('"', end + 1);
    backslashes = 0;
    while (text.charAt(end - 1 - backslashes) === '\\') backslashes++;
  } while (backslashes % 2 === 1);
  return end;
}

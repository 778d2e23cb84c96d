import { closestMatch } from 'leven';
import { printable } from '#protocol';

const MAX_QUOTED = 60;
const MAX_CANDIDATES = 1000;
const MAX_LISTED = 8;

export function quote(text: string): string {
  return `"${printable(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text)}"`;
}

/** "a, b or c". */
export function alternatives(words: readonly string[]): string {
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
}

/** The likely meaning of `word`, else all the candidates if they are few. */
export function suggestion(word: string, candidates: Iterable<string>): string | undefined {
  const all = [...new Set(candidates)].slice(0, MAX_CANDIDATES);
  const byFolded = new Map(all.map((each) => [fold(each), each]));
  const typed = fold(word);
  const closest = closestMatch(typed, [...byFolded.keys()], { maxDistance: typed.length > 3 ? 2 : 1 });
  const meant = closest === undefined ? undefined : byFolded.get(closest);
  if (meant !== undefined) return `did you mean ${quote(meant)}?`;
  return all.length > 0 && all.length <= MAX_LISTED ? `expected ${alternatives(all.map(quote))}` : undefined;
}

function fold(word: string): string {
  return word.slice(0, MAX_QUOTED).toLowerCase().replaceAll(/[_-]/g, '');
}

/** One sentence. Columns count characters from 1, and the line is named only if there are several. */
export function sentence(expression: string, offset: number, problem: string, hint?: string): string {
  const lines = expression.slice(0, offset).split('\n');
  const line = expression.trimEnd().includes('\n') ? `line ${lines.length}, ` : '';
  const column = Array.from(lines.at(-1) ?? '').length + 1;
  return `${problem} at ${line}column ${column}${hint === undefined ? '' : ` (${hint})`}.`;
}

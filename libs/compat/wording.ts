const MAX_QUOTED = 80;
const MAX_CANDIDATES = 500;
export const MAX_LISTED = 20;

export function shorten(text: string, max: number): string {
  return text.length > max ? `${text.slice(0, max).toWellFormed()}…` : text;
}

/** A value from a schema, as JSON of a bounded length. */
export function quote(value: unknown): string {
  return shorten(JSON.stringify(value), MAX_QUOTED);
}

/** "a, b or c", cut short when there are many. */
export function alternatives(words: readonly string[]): string {
  if (words.length > MAX_LISTED) return `${words.slice(0, MAX_LISTED).join(', ')}, and so on`;
  return words.length < 2 ? words.join('') : `${words.slice(0, -1).join(', ')} or ${words.at(-1)}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** The candidate that `word` is most likely a misspelling of. Case, `$`, `_` and `-` do not count as differences. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  if (word.length > MAX_QUOTED) return undefined;
  const typed = fold(word);
  let best: string | undefined;
  let allowed = typed.length > 7 ? 2 : typed.length > 3 ? 1 : 0;
  for (const candidate of candidates.slice(0, MAX_CANDIDATES)) {
    const meant = fold(candidate.slice(0, 2 * MAX_QUOTED));
    if (Math.abs(meant.length - typed.length) > allowed) continue;
    const distance = editDistance(typed, meant, allowed);
    if (distance <= allowed) [best, allowed] = [candidate, distance - 1];
  }
  return best;
}

export function didYouMean(word: string, candidates: readonly string[]): string {
  const meant = nearest(word, candidates);
  return meant === undefined ? '' : ` (did you mean ${quote(meant)}?)`;
}

function fold(word: string): string {
  return word.toLowerCase().replaceAll(/[\s$_-]/g, '');
}

/** Counts insertions, deletions, substitutions and swaps of neighbours. Stops once the count must pass `limit`. */
function editDistance(a: string, b: string, limit: number): number {
  let older: number[] = [];
  let above = Array.from({ length: b.length + 1 }, (_, column) => column);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const substituted = (above[j - 1] ?? 0) + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? (older[j - 2] ?? 0) + 1 : Infinity;
      row.push(Math.min(substituted, swapped, (above[j] ?? 0) + 1, (row[j - 1] ?? 0) + 1));
    }
    if (Math.min(...row) > limit) return Infinity;
    [older, above] = [above, row];
  }
  return above[b.length] ?? 0;
}

/** "a string or null" reads better than "null or a string". */
export function nullLast(words: readonly string[]): string[] {
  return [...words.filter((word) => word !== 'null'), ...words.filter((word) => word === 'null')];
}

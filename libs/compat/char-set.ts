/** Code points, as sorted and disjoint ranges that include `from` and exclude `to`. */
export type CharSet = readonly (readonly [from: number, to: number])[];

export const END_OF_UNICODE = 0x110000;

export function range(first: number, last = first): CharSet {
  return [[first, last + 1]];
}

export function union(sets: readonly CharSet[]): CharSet {
  const merged: [number, number][] = [];
  for (const [from, to] of sets.flat().sort((a, b) => a[0] - b[0])) {
    const last = merged.at(-1);
    if (last && from <= last[1]) last[1] = Math.max(last[1], to);
    else merged.push([from, to]);
  }
  return merged;
}

export function complement(set: CharSet): CharSet {
  const gaps: [number, number][] = [];
  let start = 0;
  for (const [from, to] of set) {
    if (start < from) gaps.push([start, from]);
    start = to;
  }
  if (start < END_OF_UNICODE) gaps.push([start, END_OF_UNICODE]);
  return gaps;
}

export function contains(set: CharSet, char: number): boolean {
  let [low, high] = [0, set.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const [from, to] = set[middle] ?? [0, 0];
    if (char < from) high = middle;
    else if (char >= to) low = middle + 1;
    else return true;
  }
  return false;
}

export const ANY = complement([]);
export const DIGIT = range(0x30, 0x39);
export const WORD = union([DIGIT, range(0x41, 0x5a), range(0x5f), range(0x61, 0x7a)]);
export const LINE_BREAK = union([range(0x0a), range(0x0d), range(0x2028, 0x2029)]);

const escapes = new Map<string, CharSet>();

/** What an escape such as `\s` or `\p{Letter}` matches. The runtime holds the Unicode tables, so it is asked, once. */
export function setOfEscape(escape: string): CharSet {
  const known = escapes.get(escape);
  if (known) return known;

  const runs = new RegExp(`${escape}+`, 'gu');
  const ranges: CharSet[] = [];
  // Blocks of this size keep high and low surrogates apart, and hold characters of one width.
  const block = 0x400;
  for (let start = 0; start < END_OF_UNICODE; start += block) {
    const chars: number[] = [];
    for (let char = start; char < start + block; char++) chars.push(char);
    const width = start > 0xffff ? 2 : 1;
    for (const { index, 0: run } of String.fromCodePoint(...chars).matchAll(runs)) {
      ranges.push([[start + index / width, start + (index + run.length) / width]]);
    }
  }
  const set = union(ranges);
  escapes.set(escape, set);
  return set;
}

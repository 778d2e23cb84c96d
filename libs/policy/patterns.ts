// Patterns of actions and of data. A last `*` stands for any ending, and nothing else is special.

const isOpen = (pattern: string): boolean => pattern.endsWith('*');
const stemOf = (pattern: string): string => (isOpen(pattern) ? pattern.slice(0, -1) : pattern);

export function matches(pattern: string, value: string): boolean {
  return isOpen(pattern) ? value.startsWith(stemOf(pattern)) : value === pattern;
}

/** Whether all that `inner` matches, one of `outer` matches too. */
export function isWithin(inner: string, outer: readonly string[]): boolean {
  return outer.some((pattern) => (isOpen(pattern) ? stemOf(inner).startsWith(stemOf(pattern)) : inner === pattern));
}

/** Matches what both match. Two patterns are either apart or one inside the other, so that is the inner of each pair. */
export function intersect(left: readonly string[], right: readonly string[]): string[] {
  const kept = left.filter((pattern) => isWithin(pattern, right));
  return [...new Set([...kept, ...right.filter((pattern) => isWithin(pattern, left) && !isWithin(pattern, kept))])];
}

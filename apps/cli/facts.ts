/** One line for each fact that has a value, with the values aligned. */
export function factLines(facts: Record<string, string | number | null | undefined>): string[] {
  const width = Math.max(...Object.keys(facts).map((name) => name.length)) + 2;
  return Object.entries(facts).flatMap(([name, value]) =>
    value == null || value === '' ? [] : `${`${name}:`.padEnd(width)}${value}`,
  );
}

export function jsonLines(value: unknown): string[] {
  return JSON.stringify(value, null, 2).split('\n');
}

/** The languages in which a month's name is recognised. */
const LOCALES = ['en', 'en-GB', 'de', 'fr', 'es', 'it', 'nl', 'pt'];
const TRUTH_VALUES = /^(true|false|wahr|falsch|vrai|faux|verdadero|falso|vero|waar|onwaar|verdadeiro)\s*$/i;

/** RFC 4180 records. A cell that a spreadsheet would not keep as text gets an apostrophe in front. */
export function csv<Row>(
  rows: readonly Row[],
  columns: Record<string, (row: Row) => string | null | undefined>,
): string[] {
  const dateWords = calendarWords();
  const cells = rows.map((row) => Object.values(columns).map((cellOf) => asText(cellOf(row) ?? '', dateWords)));
  return [Object.keys(columns), ...cells].map((record) => record.map(quoted).join(','));
}

function asText(cell: string, dateWords: ReadonlySet<string>): string {
  // Where the list separator is a semicolon, a spreadsheet starts a new cell there, quotes or not.
  const text = cell.replace(/;(?=[\s"]*[=+\-@])/g, ";'");
  const words = text.toLowerCase().match(/\p{L}+/gu) ?? [];
  const isDate = /\d/.test(text) && words.every((word) => dateWords.has(word));
  // Every formula, and every number, starts with something other than a letter.
  return /^\P{L}/u.test(text) || isDate || TRUTH_VALUES.test(text) ? `'${text}` : text;
}

function quoted(cell: string): string {
  return /[",;\s]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

function calendarWords(): Set<string> {
  const months = LOCALES.flatMap((locale) => {
    const format = new Intl.DateTimeFormat(locale, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, month) => format.format(Date.UTC(2000, month)).toLowerCase());
  });
  // Excel takes any start of a month's name, from three letters up.
  const starts = months.flatMap((name) =>
    Array.from({ length: name.length - 2 }, (_, more) => name.slice(0, 3 + more)),
  );
  return new Set([...starts, 'mrz', 'mrt', 'am', 'pm']);
}

const GAP = '  ';

type Cell = string | number | null | undefined;

/**
 * Lines with aligned columns, each under its heading. It takes one pass, where table libraries take seconds for a few
 * thousand rows. Free text goes in the last column, the only one whose width on screen does not matter.
 */
export function table<Row>(rows: readonly Row[], columns: Record<string, (row: Row) => Cell>): string[] {
  const headings = Object.keys(columns).map((heading) => heading.toUpperCase());
  const cells = rows.map((row) => Object.values(columns).map((cellOf) => String(cellOf(row) ?? '') || '-'));
  const lines = [headings, ...cells];
  const widths = headings.map((_, column) => lines.reduce((max, line) => Math.max(max, line[column]?.length ?? 0), 0));
  return lines.map((line) =>
    line
      .map((cell, column) => cell.padEnd(widths[column] ?? 0))
      .join(GAP)
      .trimEnd(),
  );
}

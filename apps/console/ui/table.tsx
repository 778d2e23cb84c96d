import { type ReactNode, useState } from 'react';
import { number } from './format.js';
import { Scroller } from './scroller.js';

/** Rows drawn at first, and added by each press of the button. */
const STEP = 100;

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  /** By heading. */
  columns: Record<string, (row: Row) => ReactNode>;
  /** The headings of columns of numbers. */
  figures?: readonly string[];
  /** For rows that come and go. By default their place. */
  keyOf?: (row: Row) => string;
  isSelected?: (row: Row) => boolean;
  /** In place of a table with no rows. */
  empty?: ReactNode;
}

export function Table<Row>({ label, rows, columns, figures = [], keyOf, isSelected, empty }: Props<Row>): ReactNode {
  const [shown, setShown] = useState(STEP);
  if (rows.length === 0) return typeof empty === 'string' ? <p className="quiet">{empty}</p> : empty;
  const look = (heading: string): string | undefined => (figures.includes(heading) ? 'figure' : undefined);
  return (
    <Scroller label={label} className="table">
      <table>
        <thead>
          <tr>
            {Object.keys(columns).map((heading) => (
              <th key={heading} scope="col" className={look(heading)}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.slice(0, shown).map((row, place) => (
            <tr key={keyOf?.(row) ?? place} aria-current={isSelected?.(row) || undefined}>
              {Object.entries(columns).map(([heading, cellOf]) => (
                <td key={heading} className={look(heading)} data-heading={heading}>
                  {cellOf(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {rows.length > shown && (
        <button className="more" onClick={() => setShown(shown + STEP)}>
          Show more ({number(rows.length - shown)} left)
        </button>
      )}
    </Scroller>
  );
}

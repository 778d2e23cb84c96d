import { diffLines } from 'diff';
import { type ReactNode, useMemo } from 'react';
import { counted, visible } from '../ui/format.js';
import { Scroller } from '../ui/scroller.js';

/** Schemas that differ in more lines than this are shown one after the other: a comparison takes the square of it. */
const MOST_EDITS = 2000;

export function SchemaDiff({ before, after }: { before: unknown; after: unknown }): ReactNode {
  const changes = useMemo(() => {
    const [old = '', now = ''] = [before, after].map((schema) => `${visible(JSON.stringify(schema, null, 2))}\n`);
    const whole = [
      { value: old, added: false, removed: true },
      { value: now, added: true, removed: false },
    ];
    return diffLines(old, now, { maxEditLength: MOST_EDITS }) ?? whole;
  }, [before, after]);
  const lines = (side: 'added' | 'removed'): number =>
    changes.reduce((sum, change) => sum + (change[side] ? change.value.split('\n').length - 1 : 0), 0);

  return (
    <>
      <p className="quiet">
        {counted(lines('added'), 'line')} added, {lines('removed')} removed
      </p>
      <Scroller label="Changes to the schema" className="code diff">
        {changes.map(({ value, added, removed }, place) => {
          const [Part, sign] = added
            ? (['ins', '+'] as const)
            : removed
              ? (['del', '−'] as const)
              : (['div', ' '] as const);
          return <Part key={place}>{value.replace(/^(?=.)/gm, `${sign} `)}</Part>;
        })}
      </Scroller>
    </>
  );
}

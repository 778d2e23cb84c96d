import { type ReactNode, useMemo, useState } from 'react';
import { type Piece, piecesOf } from './json-text.js';
import { Scroller } from './scroller.js';

/** Past this many characters the rest waits for a press, and has no colours: a body may be a megabyte. */
const AT_FIRST = 20_000;

export function JsonText({ label, text }: { label: string; text: string }): ReactNode {
  const [showsAll, setShowsAll] = useState(false);
  const { coloured, rest } = useMemo(() => split(text), [text]);
  return (
    <>
      <Scroller label={label} className="code">
        {coloured.map((piece, place) =>
          piece.kind === 'plain' ? (
            piece.text
          ) : (
            <span key={place} className={piece.kind}>
              {piece.text}
            </span>
          ),
        )}
        {showsAll && rest}
      </Scroller>
      {rest && !showsAll && (
        <p className="notice" data-tone="warn">
          This is only the start. <button onClick={() => setShowsAll(true)}>Show all of it</button>
        </p>
      )}
    </>
  );
}

export function Json({ label, value }: { label: string; value: unknown }): ReactNode {
  return <JsonText label={label} text={useMemo(() => JSON.stringify(value ?? null), [value])} />;
}

function split(json: string): { coloured: Piece[]; rest: string } {
  const coloured: Piece[] = [];
  let [room, rest] = [AT_FIRST, ''];
  for (const { kind, text } of piecesOf(json)) {
    if (room > 0) coloured.push({ kind, text: text.slice(0, room) });
    rest += text.slice(room);
    room = Math.max(room - text.length, 0);
  }
  return { coloured, rest };
}

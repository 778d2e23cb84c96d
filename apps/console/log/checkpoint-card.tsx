import { type ReactNode, useState } from 'react';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { counted } from '../ui/format.js';
import { Scroller } from '../ui/scroller.js';
import { Loaded } from '../ui/states.js';
import { Facts } from '../ui/values.js';

const CHECKPOINT = graphql(`
  query Checkpoint {
    checkpoint {
      note
      size
      root
      epoch
      verifierKey
    }
  }
`);

export function CheckpointCard(): ReactNode {
  // It stands still while it is open, or nobody could copy it.
  const [isOpen, setOpen] = useState(false);
  return (
    <Loaded reading={useHub(CHECKPOINT, {}, { isFixed: isOpen })}>
      {({ checkpoint: { note, size, root, epoch, verifierKey } }) => (
        <details className="card" onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
          <summary>
            Latest checkpoint: {counted(Number(size), 'event')}{' '}
            <span className="quiet">
              with the root <code>{root.slice(0, 12)}…</code>
            </span>
          </summary>
          <div className="stack">
            <p className="quiet">
              Keep this signed note away from the hub. With it, <code>spine audit verify</code> proves that a later
              export has the same history.
            </p>
            <Scroller label="Signed note" className="code">
              {note}
            </Scroller>
            <Facts of={{ Epoch: epoch, 'Verifier key': <code className="words">{verifierKey}</code> }} />
          </div>
        </details>
      )}
    </Loaded>
  );
}

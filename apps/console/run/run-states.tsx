import type { ReactNode } from 'react';
import { Badge, State } from '../ui/values.js';
import { type Limit, LIMIT_NAMES } from './budget.js';

export function RunStates({
  of: { stopReason, paused },
}: {
  of: { stopReason: string | null; paused: boolean };
}): ReactNode {
  return (
    <>
      {paused && <State of="PAUSED" />}
      {stopReason && <Badge tone="bad">stopped at its limit on {LIMIT_NAMES[stopReason as Limit]}</Badge>}
    </>
  );
}

import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { errorOf } from '../api/http.js';
import { send, textOf } from '../api/request.js';
import { Action } from '../ui/action.js';
import { counted } from '../ui/format.js';

const REDRIVE = graphql(`
  mutation Redrive($ids: [ID!]!) {
    done: redrive(ids: $ids)
  }
`);
const DISCARD = graphql(`
  mutation Discard($ids: [ID!]!, $reason: String!) {
    done: discard(ids: $ids, reason: $reason)
  }
`);

interface Props {
  ids: readonly string[];
  suffix?: string;
  isFinal?: boolean;
  /** Gets those that were redriven or discarded. */
  onDone?: (ids: readonly string[]) => void;
}

/** The hub answers for each by itself, so some can be done and others refused. */
async function forEach(
  verb: string,
  query: string,
  variables: { ids: readonly string[]; reason?: string },
  onDone: Props['onDone'],
): Promise<string> {
  const { data, errors: [refusal] = [] } = await send<{ done: (boolean | null)[] }>({ query, variables });
  const done = variables.ids.filter((_, place) => data?.done[place]);
  onDone?.(done);
  if (!refusal) return `${verb} ${counted(done.length, 'dead letter')}.`;
  const partly = done.length > 0 ? `${verb} ${done.length} of ${variables.ids.length}. The first refusal: ` : '';
  throw errorOf({ ...refusal, message: partly + refusal.message });
}

export function DeadLetterActions({ ids, suffix = '', isFinal = false, onDone }: Props): ReactNode {
  const these = counted(ids.length, 'dead letter');
  return (
    <>
      <Action
        label={`Redrive${suffix}`}
        look="primary"
        disabled={ids.length === 0 || isFinal}
        needsReason={false}
        explanation={`Queues ${these} again, with a fresh count of attempts.`}
        act={() => forEach('Redrove', textOf(REDRIVE), { ids }, onDone)}
      />
      <Action
        label={`Discard${suffix}`}
        look="danger"
        disabled={ids.length === 0}
        explanation={`Cancels ${these} for good. The history keeps the message, and your reason.`}
        act={(reason) => forEach('Discarded', textOf(DISCARD), { ids, reason }, onDone)}
      />
    </>
  );
}

// What a responder or an approver can do to a message, from whichever screen.
import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { useHub } from '../api/use-hub.js';
import { useMay, useRespondsFor } from '../shell/viewer.js';
import { Action } from '../ui/action.js';
import { counted } from '../ui/format.js';
import { Loaded } from '../ui/states.js';

const CANCEL = graphql(`
  mutation Cancel($id: ID!, $reason: String!) {
    cancel(id: $id, reason: $reason)
  }
`);
const RETRACT = graphql(`
  mutation Retract($id: ID!, $reason: String!) {
    retract(id: $id, reason: $reason)
  }
`);
const CLEAR = graphql(`
  mutation Clear($id: ID!, $reason: String!) {
    clear(id: $id, reason: $reason)
  }
`);
const REASSIGN = graphql(`
  mutation Reassign($id: ID!, $to: String, $reason: String!) {
    reassign(id: $id, to: $to, reason: $reason)
  }
`);
const JUDGE = graphql(`
  mutation Judge($id: ID!, $outcome: Finding!, $reason: String!) {
    judge(id: $id, outcome: $outcome, reason: $reason)
  }
`);
const AFFECTED = graphql(`
  query Affected($id: ID!) {
    affected(id: $id) {
      messages {
        id
      }
      records {
        id
      }
      effects {
        key
      }
      hidden
      truncated
    }
  }
`);

export function Cancel({ id, label = 'Cancel' }: { id: string; label?: string }): ReactNode {
  return (
    <Action
      target={id}
      label={label}
      look="danger"
      explanation="Stops this message and all that descends from it by first parents. What has been done stays done, and a cancellation cannot be taken back."
      act={(reason) => ask(CANCEL, { id, reason }).then(() => 'Cancelled.')}
    />
  );
}

/** A message, a version of a record or an outside read. */
interface Source {
  id: string;
  author: string;
  standing: string;
}

/** Only for a responder of the author's team. */
export function Retract({ id, author, standing }: Source): ReactNode {
  const respondsFor = useRespondsFor();
  if (standing === 'RETRACTED' || !respondsFor(author)) return null;
  return (
    <Action
      target={id}
      label="Retract"
      look="danger"
      explanation="Says that this is wrong. All that rests on it becomes suspect, and what would act on it is held."
      act={(reason) => ask(RETRACT, { id, reason }).then(() => 'Retracted.')}
    >
      <Reach id={id} />
    </Action>
  );
}

function Reach({ id }: { id: string }): ReactNode {
  return (
    <Loaded reading={useHub(AFFECTED, { id }, { isFixed: true })}>
      {({ affected: { messages, records, effects, hidden, truncated } }) => (
        <p className="notice" data-tone="warn">
          It reaches {truncated && 'more than '}
          {counted(messages.length, 'message')} and {counted(records.length, 'record')}
          {hidden > 0 && `, and ${hidden} more that you may not see`}. Handlers have begun{' '}
          {counted(effects.length, 'effect')} on the strength of it.
        </p>
      )}
    </Loaded>
  );
}

/** Any responder who sees it may clear what is suspect. Only the author's team may take a retraction back. */
export function Clear({ id, author, standing }: Source): ReactNode {
  const responds = useMay('respond');
  const respondsFor = useRespondsFor();
  if (standing === 'SOUND' || !(standing === 'RETRACTED' ? respondsFor(author) : responds)) return null;
  return (
    <Action
      target={id}
      label="Clear"
      explanation="Says that this can be relied on after all, and frees what was held only for that."
      act={(reason) => ask(CLEAR, { id, reason }).then(() => 'Cleared.')}
    />
  );
}

export function Reassign({ id }: { id: string }): ReactNode {
  return (
    <Action
      target={id}
      label="Reassign"
      look="primary"
      explanation="Gives this task to one of its readers."
      act={(reason, answers) =>
        ask(REASSIGN, { id, reason, to: answers('to').trim() || null }).then(() => 'Reassigned.')
      }
    >
      <label className="field">
        Agent, or nothing for any reader
        <input name="to" autoComplete="off" />
      </label>
    </Action>
  );
}

export function Judge({ id }: { id: string }): ReactNode {
  const judging = (outcome: 'PASS' | 'FAIL') => (reason: string) =>
    ask(JUDGE, { id, outcome, reason }).then(() => 'Your verdict is recorded.');
  return (
    <>
      <Action
        target={id}
        label="Pass"
        look="primary"
        explanation="Records that the result is right."
        act={judging('PASS')}
      />
      <Action
        target={id}
        label="Fail"
        look="danger"
        explanation="Records that the result is wrong."
        act={judging('FAIL')}
      />
    </>
  );
}

import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { AttemptsAt } from '../message/attempts.js';
import { useRespondsFor } from '../shell/viewer.js';
import { inWords } from '../ui/format.js';
import { Badge } from '../ui/values.js';
import { DeadLetterActions } from './dead-letter-actions.js';
import { MessageDetail } from './message-detail.js';

const TASK = graphql(`
  query IsTask($id: ID!) {
    task(id: $id) {
      id
    }
  }
`);

/** The hub redrives none of these, and no task. */
const FINAL = ['ERASED', 'DENIED', 'APPROVAL_EXPIRED', 'KEY_REVOKED', 'VERDICT_FAILED'];

interface Props {
  id: string;
  messageId: string | undefined;
  sender: string | undefined;
  reader: string | null;
  reason: string;
}

export function DeadLetterDetail({ id, messageId, sender, reader, reason }: Props): ReactNode {
  const mayAct = useRespondsFor()(sender, reader);
  const task = useHub(TASK, { id: messageId ?? '' }, { enabled: messageId !== undefined, isFixed: true }).data?.task;
  const isFinal = FINAL.includes(reason) || Boolean(task);
  return (
    <MessageDetail
      id={messageId}
      facts={{
        Why: <Badge tone="bad">{inWords(reason)}</Badge>,
        'What to do': isFinal && 'It cannot be redriven. Discard it, and have it sent again if need be.',
        'Left to': !mayAct && "A responder of the sender's or the reader's team",
      }}
      actions={mayAct && <DeadLetterActions ids={[id]} isFinal={isFinal} />}
    >
      {/* A task has one delivery, which may have passed through several hands. */}
      {messageId !== undefined && <AttemptsAt messageId={messageId} reader={task ? undefined : reader} />}
    </MessageDetail>
  );
}

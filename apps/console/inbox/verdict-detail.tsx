import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { useReading } from '../api/use-hub.js';
import { Judge } from '../message/actions.js';
import { BODY, Payload } from '../message/payload.js';
import { Loaded } from '../ui/states.js';
import { MessageDetail } from './message-detail.js';

const MESSAGE = graphql(
  `
    query Exchange($id: ID!) {
      message(id: $id) {
        header
        ...Body
      }
    }
  `,
  [BODY],
);

/** A held reply, which cannot be judged without the task that it answers. */
export function VerdictDetail({ replyId, mayAct }: { replyId: string | undefined; mayAct: boolean }): ReactNode {
  const reading = useReading(['question', replyId], async (signal) => {
    if (replyId === undefined) return null;
    const { message } = await ask(MESSAGE, { id: replyId }, signal);
    const { replyTo = '' } = JSON.parse(message?.header ?? '{}') as { replyTo?: string };
    return (await ask(MESSAGE, { id: replyTo }, signal)).message;
  });
  return (
    <Loaded reading={reading}>
      {(task) => (
        <MessageDetail
          id={replyId}
          facts={{ Why: 'This reply is held until it has a verdict.' }}
          actions={mayAct && replyId !== undefined && <Judge id={replyId} />}
        >
          {task && <Payload of={task} title="What was asked" />}
        </MessageDetail>
      )}
    </Loaded>
  );
}

import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { useReading } from '../api/use-hub.js';
import { BODY, Payload } from '../message/payload.js';
import { Loaded } from '../ui/states.js';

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

/** The task that a reply answers. */
export function Question({ replyId }: { replyId: string }): ReactNode {
  const reading = useReading(['question', replyId], async (signal) => {
    const { message } = await ask(MESSAGE, { id: replyId }, signal);
    const { replyTo = '' } = JSON.parse(message?.header ?? '{}') as { replyTo?: string };
    return (await ask(MESSAGE, { id: replyTo }, signal)).message;
  });
  return <Loaded reading={reading}>{(task) => task && <Payload of={task} title="What was asked" />}</Loaded>;
}

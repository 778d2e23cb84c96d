import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { ATTEMPT, Attempts } from '../message/attempts.js';
import { inWords } from '../ui/format.js';
import { Section } from '../ui/screen.js';
import { Loaded } from '../ui/states.js';
import { Badge } from '../ui/values.js';
import { DeadLetterActions } from './dead-letter-actions.js';
import { MessageDetail } from './message-detail.js';

const ATTEMPTS = graphql(
  `
    query Attempts($id: ID!) {
      asOf {
        run(id: $id) {
          attempts {
            ...AttemptFacts
          }
        }
      }
    }
  `,
  [ATTEMPT],
);

interface Props {
  id: string;
  messageId: string | undefined;
  reader: string | null;
  reason: string;
  mayAct: boolean;
}

export function DeadLetterDetail({ id, messageId, reader, reason, mayAct }: Props): ReactNode {
  return (
    <MessageDetail
      id={messageId}
      facts={{ Why: <Badge tone="bad">{inWords(reason)}</Badge> }}
      actions={mayAct && <DeadLetterActions ids={[id]} />}
    >
      {messageId !== undefined && <AttemptsAt messageId={messageId} reader={reader} />}
    </MessageDetail>
  );
}

function AttemptsAt({ messageId, reader }: { messageId: string; reader: string | null }): ReactNode {
  return (
    <Section title="Attempts">
      <Loaded reading={useHub(ATTEMPTS, { id: messageId })}>
        {({ asOf }) => (
          <Attempts
            of={(asOf.run?.attempts ?? []).filter((one) => one.messageId === messageId && one.reader === reader)}
          />
        )}
      </Loaded>
    </Section>
  );
}

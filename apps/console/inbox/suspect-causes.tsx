import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { Clear } from '../message/actions.js';
import { urlOf } from '../shell/url.js';
import { Section } from '../ui/screen.js';
import { Loaded } from '../ui/states.js';
import { MessageLink, State } from '../ui/values.js';

const BELOW = graphql(`
  query Doubted($id: ID!) {
    lineage(id: $id, direction: DOWN, limit: 100) {
      messages {
        id
        sender
        standing
        header
      }
    }
  }
`);

/** What must be cleared to free a held delivery: its message or, where that is sound, a reply that its handler got. */
export function SuspectCauses({ id, mayAct }: { id: string; mayAct: boolean }): ReactNode {
  return (
    <Section title="What holds it">
      <Loaded reading={useHub(BELOW, { id })}>
        {({ lineage }) => {
          const doubted = lineage.messages.filter(({ standing }) => standing !== 'SOUND');
          const causes =
            doubted[0]?.id === id
              ? doubted.slice(0, 1)
              : doubted.filter(({ header }) => 'replyTo' in JSON.parse(header));
          if (causes.length === 0) {
            return (
              <p>
                A record that its handler read.{' '}
                <Link href={urlOf('/log', { run: id, type: 'record.read' })}>Find it in the log</Link>, and clear it
                with <code>spine clear</code>.
              </p>
            );
          }
          return causes.map((cause) => (
            <div key={cause.id} className="actions">
              {cause.id === id ? 'This message' : 'The reply'} <MessageLink id={cause.id} />{' '}
              <State of={cause.standing} />
              {mayAct && <Clear id={cause.id} author={cause.sender} standing={cause.standing} />}
            </div>
          ));
        }}
      </Loaded>
    </Section>
  );
}

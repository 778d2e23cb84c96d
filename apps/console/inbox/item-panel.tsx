import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { Cancel, Reassign } from '../message/actions.js';
import { AttemptsAt } from '../message/attempts.js';
import { useUrl } from '../shell/url.js';
import { type Permission, useMay } from '../shell/viewer.js';
import { Panel } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { Facts } from '../ui/values.js';
import { ApprovalDetail } from './approval-detail.js';
import { DeadLetterDetail } from './dead-letter-detail.js';
import { EFFECT, EffectDetail } from './effect-detail.js';
import { factsOf, ITEM, KINDS } from './items.js';
import { MessageDetail } from './message-detail.js';
import { ProposalDetail } from './proposal-detail.js';
import { SuspectCauses } from './suspect-causes.js';
import { VerdictDetail } from './verdict-detail.js';

const OPENED = graphql(
  `
    query OpenedItem($id: ID!) {
      inboxItem(id: $id) {
        ...Item
        effect {
          ...UnknownEffect
        }
      }
    }
  `,
  [ITEM, EFFECT],
);

type Opened = NonNullable<ResultOf<typeof OPENED>['inboxItem']>;

/** The item is asked for by itself, so that a link to it works wherever it now is in the list. */
export function ItemPanel({ id }: { id: string }): ReactNode {
  const reading = useHub(OPENED, { id });
  const kind = reading.data?.inboxItem?.kind;
  return (
    <Panel title={kind ? KINDS[kind].one : 'Item'} subject={id} closeUrl={useUrl().with({ item: null })}>
      <Loaded reading={reading}>{({ inboxItem: item }) => (item ? <Detail item={item} /> : <Gone />)}</Loaded>
    </Panel>
  );
}

function Gone(): ReactNode {
  return <Empty title="This no longer waits">It has been dealt with, or it belongs to another team.</Empty>;
}

function Detail({ item }: { item: Opened }): ReactNode {
  const { kind, subject, agent, teams, message, effect } = item;
  const needs: Permission = ['APPROVAL', 'MEMORY_PROPOSAL', 'VERDICT'].includes(kind) ? 'approve' : 'respond';
  const mayAct = useMay(needs, teams.length > 0 ? teams : undefined);
  const about = (why: string, actions: ReactNode, more: ReactNode): ReactNode => (
    <MessageDetail id={message?.id} facts={{ Why: why }} actions={mayAct && message && actions}>
      {message && more}
    </MessageDetail>
  );
  const id = message?.id ?? '';
  switch (kind) {
    case 'DEAD_LETTER':
      return (
        <DeadLetterDetail
          id={subject}
          messageId={message?.id}
          sender={factsOf(item).sender}
          reader={agent}
          reason={factsOf(item).reason ?? ''}
        />
      );
    case 'APPROVAL':
      return <ApprovalDetail id={subject} mayAct={mayAct} />;
    case 'EFFECT_UNKNOWN':
      return effect && <EffectDetail effect={effect} messageId={message?.id} mayAct={mayAct} />;
    case 'MEMORY_PROPOSAL':
      return <ProposalDetail id={subject} mayAct={mayAct} />;
    case 'ESCALATION':
      return about(
        `${agent ?? 'Its holder'} gave this task up.`,
        <>
          <Reassign id={id} />
          <Cancel id={id} label="Cancel the task" />
        </>,
        <AttemptsAt messageId={id} />,
      );
    case 'VERDICT':
      return <VerdictDetail replyId={message?.id} mayAct={mayAct} />;
    case 'SUSPECT':
      return about(
        'It is held, since it or its handler rests on something retracted.',
        <Cancel id={id} label="Cancel the message" />,
        <SuspectCauses id={id} mayAct={mayAct} />,
      );
    case 'WEBHOOK_FAILING':
      return (
        <Facts
          of={{
            Webhook: subject,
            'First error': factsOf(item).error,
            'What to do': (
              <>
                Mend its receiver, or run <code>spine webhooks remove {subject}</code>. After a 410 it must be removed
                and added again.
              </>
            ),
          }}
        />
      );
  }
}

// What needs no decision yet, and soon will: runs near their budget, and queues that are not being worked off.
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { type Reading, useHub, useReading } from '../api/use-hub.js';
import { AGEING_MS, BACKLOG, type Backlog } from '../map/seams.js';
import { BUDGET, Meter, metersOf } from '../run/budget.js';
import { urlOf } from '../shell/url.js';
import { duration, number } from '../ui/format.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { Ago, ContractLink, Hop, MessageLink } from '../ui/values.js';

const NEAR_BUDGET = graphql(
  `
    query NearBudget {
      runs(nearBudget: true, first: 100) {
        messageId
        firstMessage {
          contract
          admittedAt
        }
        run {
          id
          budget {
            ...Amounts
          }
          used {
            ...Amounts
          }
        }
      }
    }
  `,
  [BUDGET],
);

export function useRunsNearBudget(enabled = true): Reading<ResultOf<typeof NEAR_BUDGET>> {
  return useHub(NEAR_BUDGET, {}, { enabled });
}

export function RunsNearBudget(): ReactNode {
  return (
    <Loaded reading={useRunsNearBudget()}>
      {({ runs }) => (
        <Table
          label="Runs near their budget"
          rows={runs}
          keyOf={({ run }) => run.id}
          columns={{
            Run: ({ messageId }) => <MessageLink id={messageId} />,
            'Began with': ({ firstMessage }) => <ContractLink to={firstMessage.contract} />,
            'Nearest limit': ({ run }) => <Meter of={metersOf(run).reduce((a, b) => (b.share > a.share ? b : a))} />,
            Began: ({ firstMessage }) => <Ago at={firstMessage.admittedAt} />,
          }}
          empty={
            <Empty title="No run is near its budget">
              A run that is under way shows here once it has used 80% of a limit.
            </Empty>
          }
        />
      )}
    </Loaded>
  );
}

export function useAgeingSeams(enabled = true): Reading<Backlog[]> {
  const read = async (signal: AbortSignal): Promise<Backlog[]> =>
    (await ask(BACKLOG, {}, signal)).backlog
      .filter(({ oldestWaitMs }) => oldestWaitMs >= AGEING_MS)
      .sort((a, b) => b.oldestWaitMs - a.oldestWaitMs);
  return useReading(['ageing'], read, { enabled });
}

export function AgeingSeams(): ReactNode {
  return (
    <Loaded reading={useAgeingSeams()}>
      {(seams) => (
        <Table
          label="Ageing seams"
          rows={seams}
          figures={['Oldest wait', 'Queued', 'Being worked on']}
          columns={{
            Seam: ({ sender, reader }) => <Hop from={sender} to={reader} />,
            Contract: ({ contract }) => <ContractLink to={contract} />,
            'Oldest wait': ({ oldestWaitMs }) => duration(oldestWaitMs),
            Queued: ({ queued }) => number(queued),
            'Being worked on': ({ leased }) => number(leased),
            Around: ({ sender, reader }) => <Link href={urlOf('/map', { agent: reader ?? sender })}>On the map</Link>,
          }}
          empty={
            <Empty title="No backlog is ageing">
              A seam shows here once a delivery has been queued on it for {duration(AGEING_MS)}.
            </Empty>
          }
        />
      )}
    </Loaded>
  );
}

import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { useHub, useReading } from '../api/use-hub.js';
import { Cancel } from '../message/actions.js';
import { PauseOrResume } from '../message/pause.js';
import { urlOf, useUrl } from '../shell/url.js';
import { useMay } from '../shell/viewer.js';
import { Screen, Section, Split } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { shortId } from '../ui/values.js';
import { BUDGET, Meter, metersOf } from './budget.js';
import { useHistory } from './history.js';
import { settledAfterMs } from './lanes.js';
import { LineageGraph } from './lineage-graph.js';
import { MessagePanel } from './message-panel.js';
import { RunStates } from './run-states.js';
import { SourcePanel } from './source-panel.js';
import { Timeline } from './timeline.js';

const RUN = graphql(
  `
    query Run($id: ID!) {
      run(id: $id) {
        id
        stopReason
        paused
        budget {
          ...Amounts
        }
        used {
          ...Amounts
        }
      }
    }
  `,
  [BUDGET],
);

/** `via` is the message that it was found by. A team that joins a run midway may not see the first one. */
type Run = NonNullable<ResultOf<typeof RUN>['run']> & { via: string };

/** The URL names the selected message, which may be any in the run. */
export function RunScreen({ messageId }: { messageId: string }): ReactNode {
  const read = async (signal: AbortSignal): Promise<Run | null> => {
    const { run } = await ask(RUN, { id: messageId }, signal);
    return run && { ...run, via: messageId };
  };
  const reading = useReading(['run', messageId], read, { keepsLast: true });
  const run = reading.data;
  const actions = run && <RunActions run={run} />;
  return (
    <Screen
      title="Run"
      about={
        run && (
          <>
            <code title={run.id}>{shortId(run.id)}</code> <RunStates of={run} />
          </>
        )
      }
      actions={actions}
    >
      <Loaded reading={reading}>
        {() =>
          run ? (
            <RunBody run={run} messageId={messageId} />
          ) : (
            <Empty title="No message that you may see has this id">
              <Link href="/runs">Look for the run by its business key</Link>
            </Empty>
          )
        }
      </Loaded>
    </Screen>
  );
}

function RunActions({ run: { id, via, paused } }: { run: Run }): ReactNode {
  const responds = useMay('respond');
  const seesFirst = Boolean(useHub(RUN, { id }, { enabled: responds, isFixed: true }).data?.run);
  return (
    <>
      <Link className="button" href={urlOf('/log', { run: via })}>
        Its events
      </Link>
      {responds && <PauseOrResume what={{ run: via }} isPaused={paused} />}
      {seesFirst && <Cancel id={id} label="Cancel the run" />}
    </>
  );
}

function RunBody({ run, messageId }: { run: Run; messageId: string }): ReactNode {
  const { source } = useUrl().params;
  const history = useHistory(run.id, run.via);
  // Hops are those of the longest branch. The hub's clock on a run goes on after its end, and this one does not.
  const timeMs = history.data && (settledAfterMs(history.data) ?? run.used.timeMs);
  const used = { ...run.used, ...history.data?.asOf.run?.used, timeMs: timeMs ?? null };
  return (
    <Split
      panel={
        source ? <SourcePanel id={source} beside={messageId} /> : <MessagePanel id={messageId} history={history} />
      }
    >
      <div className="meters">
        {metersOf({ ...run, used }).map((use) => (
          <Meter key={use.name} of={use} />
        ))}
      </div>
      <LineageGraph runId={run.id} messageId={messageId} />
      <Section title="Timeline">
        <Loaded reading={history}>
          {(data) => <Timeline history={data} readAtMs={history.dataUpdatedAt} selected={messageId} />}
        </Loaded>
      </Section>
    </Split>
  );
}

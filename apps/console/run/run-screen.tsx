import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { Cancel } from '../message/actions.js';
import { PauseOrResume } from '../message/pause.js';
import { urlOf, useUrl } from '../shell/url.js';
import { useMay } from '../shell/viewer.js';
import { Screen, Section, Split } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { MessageLink } from '../ui/values.js';
import { BUDGET, Meter, metersOf } from './budget.js';
import { useHistory } from './history.js';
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

/** The URL names the selected message, which may be any in the run. */
export function RunScreen({ messageId }: { messageId: string }): ReactNode {
  const reading = useHub(RUN, { id: messageId }, { keepsLast: true });
  const run = reading.data?.run;
  const responds = useMay('respond');
  const actions = run && (
    <>
      <Link className="button" href={urlOf('/log', { run: run.id })}>
        Its events
      </Link>
      {responds && <PauseOrResume what={{ run: run.id }} isPaused={run.paused} />}
      {responds && <Cancel id={run.id} label="Cancel the run" />}
    </>
  );
  return (
    <Screen
      title="Run"
      about={
        run && (
          <>
            <MessageLink id={run.id} /> <RunStates of={run} />
          </>
        )
      }
      actions={actions}
    >
      <Loaded reading={reading}>
        {() =>
          run ? (
            <Run run={run} messageId={messageId} />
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

function Run({ run, messageId }: { run: NonNullable<ResultOf<typeof RUN>['run']>; messageId: string }): ReactNode {
  const { source } = useUrl().params;
  const history = useHistory(run.id);
  // Those of the longest branch, rather than down to the selected message.
  const used = { ...run.used, ...history.data?.asOf.run?.used };
  return (
    <Split panel={source ? <SourcePanel id={source} /> : <MessagePanel id={messageId} history={history} />}>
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

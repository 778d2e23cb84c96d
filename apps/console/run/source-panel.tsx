import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { hasCode } from '../api/http.js';
import { useHub } from '../api/use-hub.js';
import { Clear, Retract } from '../message/actions.js';
import { kindOf } from '../message/lineage.js';
import { RECORD, RecordFacts } from '../message/record.js';
import { useUrl } from '../shell/url.js';
import { useMay } from '../shell/viewer.js';
import { Panel } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { AgentLink, Facts, State, Time, Words } from '../ui/values.js';
import { Ancestor } from './message-panel.js';

const SOURCE = graphql(
  `
    query Source($id: ID!) {
      lineage(id: $id, limit: 1) {
        records {
          ...RecordFacts
        }
        outsideReads {
          reader
          at
          standing
          uri
          digest
        }
      }
    }
  `,
  [RECORD],
);

/** Something that the message `beside` rests on. */
export function SourcePanel({ id, beside }: { id: string; beside: string }): ReactNode {
  const kind = kindOf(id);
  return (
    <Panel title={kind} subject={id} closeUrl={useUrl().with({ source: null })}>
      {kind === 'Message' ? <Ancestor id={id} beside={beside} /> : <Source id={id} />}
    </Panel>
  );
}

/** A version of a record, or an outside read. */
function Source({ id }: { id: string }): ReactNode {
  const responds = useMay('respond');
  const reading = useHub(SOURCE, { id });
  if (hasCode(reading.error, 'NOT_FOUND')) return <Empty title="Your roles do not let you open this" />;
  return (
    <Loaded reading={reading}>
      {({
        lineage: {
          records: [record],
          outsideReads: [read],
        },
      }) => {
        const source = { id, author: record?.writer ?? read?.reader ?? '', standing: (record ?? read)?.standing ?? '' };
        return (
          <>
            {record && <RecordFacts of={record} />}
            {read && (
              <Facts
                of={{
                  // An agent chose it, so it is no link.
                  Address: read.uri && <Words>{read.uri}</Words>,
                  Digest: read.digest && <code className="words">{read.digest}</code>,
                  Reported: (
                    <>
                      <Time at={read.at} /> by <AgentLink name={read.reader} />
                    </>
                  ),
                  Standing: <State of={read.standing} />,
                }}
              />
            )}
            {responds && (
              <div className="actions">
                <Clear {...source} />
                <Retract {...source} />
              </div>
            )}
          </>
        );
      }}
    </Loaded>
  );
}

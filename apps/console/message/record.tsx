import type { ReactNode } from 'react';
import { graphql, type ResultOf } from '../api/graphql.js';
import { inWords, percent } from '../ui/format.js';
import { JsonText } from '../ui/json.js';
import { Section } from '../ui/screen.js';
import { AgentLink, Facts, Several, State, Time, Words } from '../ui/values.js';

export const RECORD = graphql(`
  fragment RecordFacts on RecordVersion {
    name
    version
    kind
    state
    standing
    marks
    purpose
    supersedes
    value
    erased
    writer
    at
    confidence
    confirmations
    confirmedBy
  }
`);

export function RecordFacts({ of: record }: { of: ResultOf<typeof RECORD> }): ReactNode {
  const {
    name,
    version,
    kind,
    state,
    standing,
    marks,
    purpose,
    supersedes,
    value,
    confidence,
    confirmations,
    confirmedBy,
  } = record;
  return (
    <>
      <Facts
        of={{
          Record: name && <Words>{name}</Words>,
          Version: `${version}, ${inWords(kind)}`,
          Standing: (
            <Several>
              {[state, standing, ...marks].map((code) => (
                <State key={code} of={code} />
              ))}
            </Several>
          ),
          Written: (
            <>
              <Time at={record.at} /> by <AgentLink name={record.writer} />
            </>
          ),
          Purpose: purpose && <Words>{purpose}</Words>,
          'Corrects the last': supersedes && <Words>{supersedes}</Words>,
          Confidence: confidence !== null && percent(confidence),
          Confirmations:
            confirmations !== null && `${confirmedBy.length} of ${confirmations} ${confirmedBy.join(', ')}`,
        }}
      />
      <Section title="Value">
        {value === null ? (
          <p className="quiet">{record.erased ? 'It has been erased.' : 'Your roles do not let you read it.'}</p>
        ) : (
          <JsonText label="Value" text={value} />
        )}
      </Section>
    </>
  );
}

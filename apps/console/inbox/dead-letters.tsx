import { type ReactNode, useState } from 'react';
import { Link } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { useHub } from '../api/use-hub.js';
import { useUrl } from '../shell/url.js';
import { useMay, useRespondsFor } from '../shell/viewer.js';
import { Action } from '../ui/action.js';
import { Choice, Entry, Pager } from '../ui/controls.js';
import { counted, inWords } from '../ui/format.js';
import { Panel, Split } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { Ago, ContractLink, Hop, shortId, Words } from '../ui/values.js';
import { DeadLetterActions } from './dead-letter-actions.js';
import { DeadLetterDetail } from './dead-letter-detail.js';

const PAGE = 50;

const DEAD_LETTERS = graphql(`
  query DeadLetters($first: Int!, $after: ID, $filter: DeadLetterFilter) {
    deadLetters(first: $first, after: $after, filter: $filter) {
      id
      reader
      reason
      attempts
      detail
      message {
        id
        sender
        contract
        admittedAt
      }
    }
  }
`);
const REDRIVE_ALL = graphql(`
  mutation RedriveAll($filter: DeadLetterFilter!) {
    redriveAll(filter: $filter) {
      redriven
      undeliverable
    }
  }
`);

type Letter = ResultOf<typeof DEAD_LETTERS>['deadLetters'][number];
type Reason = Letter['reason'];
type Filter = Partial<Record<'sender' | 'reader' | 'contract', string>> & { reason?: Reason | undefined };

// As a record, so that a reason that is missing here does not compile.
const REASONS = Object.keys({
  ATTEMPTS_EXHAUSTED: 0,
  REJECTED: 0,
  NO_READER: 0,
  DEADLINE_PASSED: 0,
  DENIED: 0,
  APPROVAL_EXPIRED: 0,
  ERASED: 0,
  READER_RETIRED: 0,
  INCOMPATIBLE: 0,
  KEY_REVOKED: 0,
  RESTRICTED: 0,
  VERDICT_FAILED: 0,
} satisfies Record<Reason, 0>);

export function DeadLetters(): ReactNode {
  const url = useUrl();
  const { sender, reader, contract, reason, after, letter: selected } = url.params;
  const filter: Filter = { sender, reader, contract, reason: reason as Reason | undefined };
  const reading = useHub(DEAD_LETTERS, { first: PAGE + 1, after, filter });
  const opened = reading.data?.deadLetters.find(({ id }) => id === selected);
  const also = { after: null, letter: null };

  const panel = selected && reading.data && (
    <Panel title="Dead letter" subject={selected} closeUrl={url.with({ letter: null })}>
      {opened ? (
        <DeadLetterDetail {...opened} messageId={opened.message.id} sender={opened.message.sender} />
      ) : (
        <Empty title="This is not on this page">It may be on another, or have been dealt with.</Empty>
      )}
    </Panel>
  );
  return (
    <Split panel={panel}>
      <div className="toolbar">
        <Entry label="Sender" param="sender" also={also} />
        <Entry label="Reader" param="reader" also={also} />
        <Entry label="Contract" param="contract" also={also} />
        <Choice
          label="Cause"
          param="reason"
          also={also}
          options={[['', 'any'], ...REASONS.map((code) => [code, inWords(code)] as const)]}
        />
      </div>
      <Loaded reading={reading}>
        {({ deadLetters }) => (
          <>
            <Letters letters={deadLetters.slice(0, PAGE)} filter={filter} />
            <Pager
              param="after"
              next={deadLetters[PAGE] && deadLetters[PAGE - 1]?.id}
              first="Oldest"
              onward="Later"
              also={{ letter: null }}
            />
          </>
        )}
      </Loaded>
    </Split>
  );
}

function Letters({ letters, filter }: { letters: Letter[]; filter: Filter }): ReactNode {
  const url = useUrl();
  const responds = useMay('respond');
  const respondsFor = useRespondsFor();
  const [ticked, setTicked] = useState<readonly string[]>([]);
  const offered = letters.filter(({ message, reader }) => respondsFor(message.sender, reader)).map(({ id }) => id);
  // Only what can be seen is acted on. A letter that dies again has the same id, and must not come back ticked.
  const ids = offered.filter((id) => ticked.includes(id));
  if (ids.length < ticked.length) setTicked(ids);
  const untick = (done: readonly string[]): void => setTicked((all) => all.filter((id) => !done.includes(id)));
  const conditions = Object.entries(filter).flatMap(([name, value]) => (value ? `${name} ${value}` : []));
  if (letters.length === 0) {
    return conditions.length > 0 ? (
      <Empty title="No dead letter matches">Names must be given in full.</Empty>
    ) : (
      <Empty title="No dead letters">
        A delivery that fails for good waits here, until someone redrives or discards it.
      </Empty>
    );
  }

  const redriveAll = async (): Promise<string> => {
    const { redriven, undeliverable } = (await ask(REDRIVE_ALL, { filter })).redriveAll;
    setTicked([]);
    return `Redrove ${counted(redriven, 'dead letter')}.${undeliverable > 0 ? ` ${undeliverable} cannot be delivered, and stay.` : ''}`;
  };
  return (
    <>
      {responds && (
        <div className="actions">
          <label className="tick">
            <input
              type="checkbox"
              checked={ids.length > 0 && ids.length === offered.length}
              onChange={({ target }) => setTicked(target.checked ? offered : [])}
            />
            Select all {offered.length}
          </label>
          <DeadLetterActions ids={ids} suffix=" selected" onDone={untick} />
          <Action
            label="Redrive all that match"
            needsReason={false}
            explanation={`Queues again every dead letter of your teams${conditions.length > 0 ? ` with ${conditions.join(' and ')}` : ''}, on this page and on all others.`}
            act={redriveAll}
          />
        </div>
      )}
      <Table
        label="Dead letters"
        rows={letters}
        keyOf={({ id }) => id}
        isSelected={({ id }) => id === url.params.letter}
        figures={['Attempts']}
        columns={{
          Cause: ({ id, reason, detail, reader, message }) => (
            <div className="tick">
              {offered.includes(id) && (
                <input
                  type="checkbox"
                  aria-label={`Select ${shortId(message.id)} to ${reader ?? 'nobody'}`}
                  checked={ids.includes(id)}
                  onChange={({ target }) => (target.checked ? setTicked([...ids, id]) : untick([id]))}
                />
              )}
              <div>
                <Link className="lead" href={url.with({ letter: id })}>
                  {inWords(reason)}
                </Link>
                {detail && (
                  <div className="quiet clipped">
                    <Words>{detail.slice(0, 200)}</Words>
                  </div>
                )}
              </div>
            </div>
          ),
          Seam: ({ reader, message }) => (
            <>
              <Hop from={message.sender} to={reader} />
              <br />
              <ContractLink to={message.contract} />
            </>
          ),
          Attempts: ({ attempts }) => attempts,
          Sent: ({ message }) => <Ago at={message.admittedAt} />,
        }}
      />
    </>
  );
}

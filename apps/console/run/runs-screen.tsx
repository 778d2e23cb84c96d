import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { graphql, type ResultOf } from '../api/graphql.js';
import { ask } from '../api/request.js';
import { useReading } from '../api/use-hub.js';
import { keyIn } from '../message/payload.js';
import { urlOf, useUrl } from '../shell/url.js';
import { useMay } from '../shell/viewer.js';
import { Pager } from '../ui/controls.js';
import { number } from '../ui/format.js';
import { Screen } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { Ago, ContractLink, MessageLink, Words } from '../ui/values.js';
import { RunStates } from './run-states.js';

const PAGE = 20;
const MESSAGE_ID = /^[\w.-]+:[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/;

const FIRST = graphql(`
  fragment FirstMessage on Message {
    id
    position
    contract
    admittedAt
    body
  }
`);
const LATEST = graphql(
  `
    query LatestRuns($first: Int!, $before: Position) {
      runs(first: $first, before: $before) {
        messageId
        firstMessage {
          ...FirstMessage
        }
        run {
          stopReason
          paused
          used {
            messages
            tokens
          }
        }
      }
    }
  `,
  [FIRST],
);
const BY_KEY = graphql(
  `
    query RunsByKey($key: String!, $first: Int!, $after: Position) {
      why(key: $key, first: $first, after: $after) {
        messages {
          id
        }
        inputs {
          ...FirstMessage
        }
        stopReason
        paused
        used {
          messages
          tokens
        }
      }
    }
  `,
  [FIRST],
);

type Listed = ResultOf<typeof LATEST>['runs'][number];
type Row = Listed['run'] &
  Omit<Listed['firstMessage'], 'body'> & { messageId: string; businessKey: string | undefined };

async function findRuns(key: string | undefined, cursor: string | undefined, signal: AbortSignal): Promise<Row[]> {
  const first = PAGE + 1;
  const found: Listed[] =
    key === undefined
      ? (await ask(LATEST, { first, before: cursor }, signal)).runs
      : (await ask(BY_KEY, { key, first, after: cursor }, signal)).why.flatMap(
          ({ inputs: [firstMessage], messages: [seen], ...run }) =>
            firstMessage && seen ? { firstMessage, messageId: seen.id, run } : [],
        );
  return found.map(({ firstMessage: { body, ...message }, messageId, run }) => ({
    ...message,
    ...run,
    messageId,
    businessKey: keyIn(body),
  }));
}

export function RunsScreen(): ReactNode {
  const { key, from } = useUrl().params;
  const [, navigate] = useLocation();
  const readsBodies = useMay('readBodies');
  const reading = useReading(['runs', key, from], (signal) => findRuns(key, from, signal));
  const find = (text: string): void =>
    navigate(MESSAGE_ID.test(text.trim()) ? `/runs/${text.trim()}` : urlOf('/runs', { key: text }));

  const none =
    key === undefined ? (
      <Empty title="No run has begun in your teams">
        A run begins when an agent publishes a message with no parent. Open one that another team began by the id of any
        message in it that you may see.
      </Empty>
    ) : (
      <Empty title="No run that you may read has this key">
        {readsBodies
          ? 'A key must match in full, case included. That of an erased message is gone.'
          : 'A business key is part of a body, which takes the role auditor or admin. You can still open a run by the id of any message in it.'}
      </Empty>
    );
  return (
    <Screen title="Runs" about={key === undefined ? 'The latest first' : 'Those with this business key, oldest first'}>
      <form
        className="toolbar"
        onSubmit={(event) => {
          event.preventDefault();
          find(event.currentTarget.querySelector('input')?.value ?? '');
        }}
      >
        <label className="field wide">
          Business key, or the id of a message
          <input key={key} type="search" defaultValue={key} autoComplete="off" spellCheck={false} />
        </label>
        <button className="primary">Find</button>
      </form>
      <Loaded reading={reading}>
        {(rows) => (
          <>
            <Table
              label="Runs"
              rows={rows.slice(0, PAGE)}
              keyOf={({ id }) => id}
              figures={['Messages', 'Tokens']}
              columns={{
                Run: (row) => (
                  <span className="several">
                    <MessageLink id={row.messageId} />
                    <RunStates of={row} />
                  </span>
                ),
                'First key': ({ businessKey }) =>
                  businessKey && (
                    <div className="clipped">
                      <Words>{businessKey}</Words>
                    </div>
                  ),
                'Began with': ({ contract }) => <ContractLink to={contract} />,
                Messages: ({ used }) => number(used.messages ?? 0),
                Tokens: ({ used }) => number(used.tokens ?? 0),
                Began: ({ admittedAt }) => <Ago at={admittedAt} />,
              }}
              empty={none}
            />
            <Pager
              param="from"
              next={rows[PAGE] && rows[PAGE - 1]?.position}
              first={key ? 'Oldest' : 'Latest'}
              onward={key ? 'Later' : 'Earlier'}
            />
          </>
        )}
      </Loaded>
    </Screen>
  );
}

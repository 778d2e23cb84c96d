import type { ReactNode } from 'react';
import { Link } from 'wouter';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { useUrl } from '../shell/url.js';
import { Pager } from '../ui/controls.js';
import { inWords } from '../ui/format.js';
import { Split } from '../ui/screen.js';
import { Empty, Loaded } from '../ui/states.js';
import { Table } from '../ui/table.js';
import { AgentLink, Ago, ContractLink } from '../ui/values.js';
import { ItemPanel } from './item-panel.js';
import { factsOf, ITEM, type Item, type Kind, KINDS } from './items.js';

const PAGE = 50;

const ITEMS = graphql(
  `
    query Items($first: Int!, $after: ID, $kinds: [InboxKind!]) {
      inbox(first: $first, after: $after, kinds: $kinds) {
        ...Item
      }
    }
  `,
  [ITEM],
);

export function ItemList({ kind }: { kind: Kind | undefined }): ReactNode {
  const url = useUrl();
  const { after, item: selected } = url.params;
  const reading = useHub(ITEMS, { first: PAGE + 1, after, kinds: kind && [kind] });
  return (
    <Split panel={selected && <ItemPanel id={selected} />}>
      <Loaded reading={reading}>
        {({ inbox }) => (
          <>
            <Table
              label="Items"
              rows={inbox.slice(0, PAGE)}
              keyOf={({ id }) => id}
              isSelected={({ id }) => id === selected}
              columns={{
                Item: (item) => (
                  <Link className="lead" href={url.with({ item: item.id })}>
                    {KINDS[item.kind].one}
                  </Link>
                ),
                Agent: ({ agent }) => agent && <AgentLink name={agent} />,
                About: aboutOf,
                Opened: ({ openedAt }) => <Ago at={openedAt} />,
              }}
              empty={
                <Empty title={kind ? `No ${KINDS[kind].many.toLowerCase()}` : 'Nothing waits for you'}>
                  What needs a decision from your teams appears here as it happens.
                </Empty>
              }
            />
            <Pager param="after" next={inbox[PAGE] && inbox[PAGE - 1]?.id} first="Oldest" onward="Later" />
          </>
        )}
      </Loaded>
    </Split>
  );
}

function aboutOf(item: Item): ReactNode {
  const { contract, reason, error, rules } = factsOf(item);
  return (
    <span className="several">
      {contract && <ContractLink to={contract} />}
      {item.kind === 'WEBHOOK_FAILING' && item.subject}
      <span className="quiet">{reason ? inWords(reason) : (error ?? rules?.join(', '))}</span>
    </span>
  );
}

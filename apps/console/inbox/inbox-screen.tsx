import type { ReactNode } from 'react';
import { graphql } from '../api/graphql.js';
import { useHub } from '../api/use-hub.js';
import { urlOf, useUrl } from '../shell/url.js';
import { useMay } from '../shell/viewer.js';
import { type Tab, Tabs } from '../ui/controls.js';
import { Screen } from '../ui/screen.js';
import { Shortfall } from '../ui/states.js';
import { DeadLetters } from './dead-letters.js';
import { ItemList } from './item-list.js';
import { type Kind, KINDS } from './items.js';
import { AgeingSeams, RunsNearBudget, useAgeingSeams, useRunsNearBudget } from './warnings.js';

/** Each kind is counted apart, so that a flood of one hides none of another. */
const COUNTS = graphql(`
  query Counts {
    DEAD_LETTER: inbox(kinds: [DEAD_LETTER]) {
      id
    }
    APPROVAL: inbox(kinds: [APPROVAL]) {
      id
    }
    EFFECT_UNKNOWN: inbox(kinds: [EFFECT_UNKNOWN]) {
      id
    }
    MEMORY_PROPOSAL: inbox(kinds: [MEMORY_PROPOSAL]) {
      id
    }
    ESCALATION: inbox(kinds: [ESCALATION]) {
      id
    }
    VERDICT: inbox(kinds: [VERDICT]) {
      id
    }
    SUSPECT: inbox(kinds: [SUSPECT]) {
      id
    }
    WEBHOOK_FAILING: inbox(kinds: [WEBHOOK_FAILING]) {
      id
    }
  }
`);

/** Each list ends at a hundred. */
function countOf({ length }: readonly unknown[] = []): string | undefined {
  return length === 0 ? undefined : length > 99 ? '99+' : String(length);
}

export function InboxScreen(): ReactNode {
  const { show } = useUrl().params;
  const observes = useMay('observe');
  const counts = useHub(COUNTS, {});
  const items = counts.data;
  const runs = useRunsNearBudget(observes);
  const seams = useAgeingSeams(observes);
  const kinds = Object.keys(KINDS) as Kind[];
  const kind = kinds.find((one) => one === show);

  const tab = (name: string, key: string | undefined, list?: readonly unknown[]): Tab => ({
    name,
    href: urlOf('/inbox', { show: key }),
    isCurrent: key === show,
    count: countOf(list),
  });
  const isOffered = (one: Kind): boolean =>
    one === kind || Boolean(items?.[one].length) || (observes && !KINDS[one].isRare);
  const tabs = [
    tab('All items', undefined, Object.values(items ?? {}).flat()),
    ...kinds.filter(isOffered).map((one) => tab(KINDS[one].many, one, items?.[one])),
    ...(observes ? [tab('Near budget', 'budget', runs.data?.runs), tab('Ageing seams', 'ageing', seams.data)] : []),
  ];

  return (
    <Screen title="Inbox" about="What waits for a person, oldest first">
      <Tabs label="Kinds" tabs={tabs} />
      <Shortfall what="The counts" reading={[runs, seams].find(({ error }) => error) ?? counts} />
      {show === 'budget' ? (
        <RunsNearBudget />
      ) : show === 'ageing' ? (
        <AgeingSeams />
      ) : kind === 'DEAD_LETTER' ? (
        <DeadLetters />
      ) : (
        <ItemList kind={kind} />
      )}
    </Screen>
  );
}

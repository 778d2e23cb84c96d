import { graphql, type ResultOf } from '../api/graphql.js';

export const ITEM = graphql(`
  fragment Item on InboxItem {
    id
    kind
    subject
    position
    openedAt
    agent
    teams
    facts
    message {
      id
    }
  }
`);

export type Item = ResultOf<typeof ITEM>;
export type Kind = Item['kind'];

interface Names {
  one: string;
  many: string;
  /** Its tab shows only while it has items. */
  isRare?: true;
}

/** In the order of the tabs. */
export const KINDS: Record<Kind, Names> = {
  DEAD_LETTER: { one: 'Dead letter', many: 'Dead letters' },
  APPROVAL: { one: 'Approval', many: 'Approvals' },
  EFFECT_UNKNOWN: { one: 'Unknown effect', many: 'Unknown effects' },
  MEMORY_PROPOSAL: { one: 'Memory proposal', many: 'Memory proposals' },
  ESCALATION: { one: 'Escalation', many: 'Escalations', isRare: true },
  VERDICT: { one: 'Reply to judge', many: 'Replies to judge', isRare: true },
  SUSPECT: { one: 'Suspect delivery', many: 'Suspect deliveries', isRare: true },
  WEBHOOK_FAILING: { one: 'Failing webhook', many: 'Failing webhooks', isRare: true },
};

/** Which of them an item has depends on its kind. */
export function factsOf({ facts }: Item): {
  contract?: string | null;
  sender?: string;
  reason?: string;
  error?: string;
  rules?: string[];
} {
  return facts as object;
}

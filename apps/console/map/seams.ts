// Joins what is declared, what has passed and what waits, and adds it up between agents or between teams.
import { graphql, type ResultOf } from '../api/graphql.js';

/** From this wait on, a queue counts as ageing. */
export const AGEING_MS = 60_000;

export const BACKLOG = graphql(`
  query Backlog {
    backlog {
      sender
      reader
      contract
      queued
      held
      leased
      deadLetters
      oldestWaitMs
    }
  }
`);
export const TRAFFIC = graphql(`
  query Traffic($from: DateTime!, $to: DateTime!) {
    traffic(from: $from, to: $to) {
      sender
      reader
      contract
      messages
      deadLetters
      retried
      meanWaitMs
    }
  }
`);

export type Backlog = ResultOf<typeof BACKLOG>['backlog'][number];
export type Traffic = ResultOf<typeof TRAFFIC>['traffic'][number];
type Ends = Pick<Traffic, 'sender' | 'reader' | 'contract'>;

export interface Figures {
  isDeclared: boolean;
  messages: number;
  deadLetters: number;
  retried: number;
  meanWaitMs: number | null;
  /** Queued or held. */
  waiting: number;
  oldestWaitMs: number;
}

export type Seam = Ends & Figures;

/** All the seams from one node to another. */
export interface Flow extends Figures {
  from: string;
  to: string;
}

/** The node that stands for no reader. No agent or team can have this name. */
export const NOBODY = '(nobody)';

const NOTHING: Figures = {
  isDeclared: false,
  messages: 0,
  deadLetters: 0,
  retried: 0,
  meanWaitMs: null,
  waiting: 0,
  oldestWaitMs: 0,
};

/** With a backlog, dead letters are all that are open. Without, they are those among the traffic. */
export function joinSeams(
  declared: readonly Ends[],
  traffic: readonly Traffic[] = [],
  backlog?: readonly Backlog[],
): Seam[] {
  const seams = new Map<string, Seam>();
  const add = ({ sender, reader, contract }: Ends, figures: Partial<Figures>): void => {
    const key = `${sender} ${reader ?? NOBODY} ${contract}`;
    seams.set(key, { sender, reader, contract, ...NOTHING, ...seams.get(key), ...figures });
  };
  for (const seam of declared) add(seam, { isDeclared: true });
  for (const seam of traffic) add(seam, backlog ? { ...seam, deadLetters: 0 } : seam);
  for (const { queued, held, deadLetters, oldestWaitMs, ...seam } of backlog ?? []) {
    if (queued + held + deadLetters > 0) add(seam, { waiting: queued + held, deadLetters, oldestWaitMs });
  }
  // A task that is about to be claimed has no reader yet. It would make the map jump at each refresh.
  const served = new Set(declared.map(({ sender, contract }) => `${sender} ${contract}`));
  return [...seams.values()].filter(
    ({ sender, reader, contract, deadLetters, oldestWaitMs }) =>
      reader !== null || deadLetters > 0 || oldestWaitMs >= AGEING_MS || !served.has(`${sender} ${contract}`),
  );
}

/** `nodeOf` gives an agent's node: itself, or its team. */
export function flowsOf(seams: readonly Seam[], nodeOf: (agent: string) => string): Flow[] {
  const flows = new Map<string, Flow & { timed: number }>();
  for (const seam of seams) {
    const [from, to] = [nodeOf(seam.sender), seam.reader === null ? NOBODY : nodeOf(seam.reader)];
    const flow = flows.get(`${from} ${to}`) ?? { from, to, timed: 0, ...NOTHING };
    flows.set(`${from} ${to}`, flow);
    flow.isDeclared ||= seam.isDeclared;
    for (const count of ['messages', 'deadLetters', 'retried', 'waiting'] as const) flow[count] += seam[count];
    flow.oldestWaitMs = Math.max(flow.oldestWaitMs, seam.oldestWaitMs);
    if (seam.meanWaitMs === null) continue;
    flow.meanWaitMs =
      ((flow.meanWaitMs ?? 0) * flow.timed + seam.meanWaitMs * seam.messages) / (flow.timed + seam.messages);
    flow.timed += seam.messages;
  }
  return [...flows.keys()].sort().flatMap((key) => flows.get(key) ?? []);
}

// Where the time of each delivery went: waiting for its reader, being worked on, or waiting for a person.
import { groupBy } from '../ui/group-by.js';
import type { History } from './history.js';

export type Phase = 'waiting' | 'working' | 'failed' | 'approval' | 'held';

export interface Span {
  phase: Phase;
  fromMs: number;
  toMs: number;
}

/** One message on its way to one reader. One with no delivery, such as a reply, has a lane with no spans. */
export interface Lane {
  messageId: string;
  sender: string;
  reader: string | null;
  contract: string;
  state: string | undefined;
  startMs: number;
  spans: Span[];
}

/** From its time on, one fact about a delivery holds. */
type Change = { atMs: number } & Partial<State>;

interface State {
  /** False while it is a dead letter, and once it has ended. */
  isOpen: boolean;
  attempt: 'working' | 'failed' | null;
  /** How many are pending. In a change, how many more. */
  approvals: number;
  /** Likewise, of all that keeps it from being claimed. */
  holds: number;
}

interface Turn {
  reader?: string | null;
  approval?: string;
  effectOf?: { id: string; reader: string | null };
  id?: string;
  hold?: string;
  team?: string;
}

const UNSETTLED = ['HELD', 'QUEUED', 'LEASED'];
const FAILURES = ['NACK', 'LEASE_EXPIRED', 'DECLINED', 'DEAD_LETTERED'];

export function lanesOf({ asOf: { run }, turns }: History, nowMs: number): Lane[] {
  const attempts = groupBy(run?.attempts ?? [], ({ messageId }) => messageId);
  const changes = groupBy(changesIn(turns), ({ messageId }) => messageId);

  return (run?.messages ?? []).flatMap(({ id: messageId, sender, contract, admittedAt, deliveries }): Lane[] => {
    const startMs = Date.parse(admittedAt);
    const message = { messageId, sender, contract, startMs };
    if (deliveries.length === 0) return [{ ...message, reader: null, state: undefined, spans: [] }];
    return deliveries.map(({ reader, state, holds }) => {
      // A task has one delivery, whose reader changes.
      const isOwn = (other: { reader?: string | null | undefined }): boolean =>
        deliveries.length === 1 || other.reader == null || other.reader === reader;
      const turned = (changes.get(messageId) ?? []).filter(isOwn);
      // A hold that it was admitted with has no event of its own.
      const born = holds.length - turned.reduce((sum, change) => sum + (change.holds ?? 0), 0);
      const own = [
        { atMs: startMs, holds: Math.max(born, 0) },
        ...(attempts.get(messageId) ?? [])
          .filter(isOwn)
          .flatMap(({ claimedAt, endedAt, outcome }): Change[] => [
            { atMs: Date.parse(claimedAt), attempt: FAILURES.includes(outcome ?? '') ? 'failed' : 'working' },
            ...(endedAt === null ? [] : [{ atMs: Date.parse(endedAt), attempt: null }]),
          ]),
        ...turned,
      ].sort((a, b) => a.atMs - b.atMs);
      const isSettled = !UNSETTLED.includes(state);
      return { ...message, reader, state, spans: spansOf(startMs, isSettled ? own : [...own, { atMs: nowMs }]) };
    });
  });
}

/** How long the run took, if nothing in it is left to do. */
export function settledAfterMs(history: History): number | undefined {
  const lanes = lanesOf(history, 0);
  if (lanes.some(({ state }) => UNSETTLED.includes(state ?? ''))) return undefined;
  const endMs = lanes.reduce((latest, { startMs, spans }) => Math.max(latest, spans.at(-1)?.toMs ?? startMs), 0);
  // The viewer may not see the first message, so the start is taken from the hub's own count.
  const { at, run } = history.asOf;
  return (run?.used.timeMs ?? 0) - (Date.parse(at ?? '') - endMs);
}

function changesIn(
  turns: History['turns'],
): (Change & { messageId: string | undefined; reader?: string | null | undefined })[] {
  // Only its request says whose an approval is.
  const asked = new Map<string | undefined, Turn['effectOf']>();
  const escalated = new Set<string | undefined>();
  return turns.map(({ type, at, data }) => {
    const { id, reader, approval, effectOf, hold, team } = data as Turn;
    const atMs = Date.parse(at);
    const change = { messageId: id, reader, atMs };
    if (hold !== undefined) return { ...change, holds: type === 'hold.placed' ? 1 : -1 };
    // Only an escalation to a team's people holds a task, and a reassignment ends that.
    if (type === 'delivery.escalated')
      return team !== undefined && escalated.add(id) ? { ...change, holds: 1 } : change;
    if (type === 'delivery.reassigned') return { ...change, holds: escalated.delete(id) ? -1 : 0 };
    if (approval === undefined) return { ...change, isOpen: type === 'delivery.redriven' };
    if (type === 'approval.requested') asked.set(approval, effectOf);
    const whose = asked.get(approval);
    return {
      messageId: whose?.id ?? approval,
      reader: whose?.reader,
      atMs,
      approvals: type === 'approval.requested' ? 1 : -1,
    };
  });
}

/** Up to the last change. */
function spansOf(startMs: number, changes: readonly Change[]): Span[] {
  const spans: Span[] = [];
  let state: State = { isOpen: true, attempt: null, approvals: 0, holds: 0 };
  let fromMs = startMs;
  for (const { atMs, approvals = 0, holds = 0, ...facts } of changes) {
    const phase = state.approvals > 0 ? 'approval' : (state.attempt ?? (state.holds > 0 ? 'held' : 'waiting'));
    if (state.isOpen && atMs > fromMs) spans.push({ phase, fromMs, toMs: atMs });
    state = { ...state, ...facts, approvals: state.approvals + approvals, holds: state.holds + holds };
    fromMs = Math.max(fromMs, atMs);
  }
  return spans;
}

// One run as of one position. The rows come from a replay, and are read by the same code as the live ones.
import { type Access, keys } from '#identity';
import { type Entry, type EventLog, parseEntry, Replay } from '#log';
import { deliveries, type Delivery, MessageReader, messages, type MessageView, NOBODY, sightOf } from '#messaging';
import { approvals, type ApprovalView, readApproval } from '#policy';
import { describeRun, pauses, runRows, type RunView } from '#runs';
import { readTask, taskRows, type TaskView } from '#tasks';
import { type Attempt, attemptsIn } from './attempts.js';
import type { Moment } from './moment.js';
import { reasonReader } from './reasons.js';
import { type RecordedRuling, rulingsIn } from './rulings.js';
import { readRunEvents } from './run-events.js';

/** As one caller may see it. GraphQL calls a function only if its field was asked for. */
export interface RunRecord extends RunView {
  messages: MessageView[];
  contracts: string[];
  inputs(): Promise<MessageView[]>;
  signers(): Promise<Signer[]>;
  attempts(): (Attempt & { reason(): Promise<string | null> })[];
  rulings(): RecordedRuling[];
  tasks(): Promise<TaskView[]>;
  approvals(): Promise<ApprovalView[]>;
}

interface Signer {
  key: object | undefined;
  byToken: boolean;
  messageIds: string[];
}

type Published = Entry & { data: { id: string; kid: string; callerKid?: string; parents: number[] } };

/** `run` is the position of the first message. Undefined where the run had not begun. */
export async function readRunRecord(
  log: EventLog,
  access: Access,
  run: number,
  moment: Moment,
): Promise<RunRecord | undefined> {
  const { database } = log;
  const { namespace } = access.caller;
  const events = await readRunEvents(database, namespace, run, moment.position);
  const replay = new Replay(log, namespace, [messages, deliveries, runRows, pauses, taskRows, approvals]);
  await replay.play(events);
  const { view } = replay;
  const all = view.rows(messages).filter((message) => message.run === run);
  const [first] = all;
  if (!first) return undefined;

  const deliveriesOf = new Map<number, Delivery[]>(all.map(({ position }) => [position, []]));
  for (const delivery of view.rows(deliveries)) deliveriesOf.get(delivery.message)?.push(delivery);
  const reader = new MessageReader(database, namespace, sightOf(access));
  const asThen = (await reader.at([...deliveriesOf.keys()])).map((message) => ({
    ...message,
    deliveries: message.visible ? statusesOf(deliveriesOf.get(message.position) ?? []) : [],
  }));
  const seen = new Map(asThen.flatMap((message) => (message.visible ? [[message.position, message]] : [])));
  const then = (message: MessageView | null): MessageView | null => message && (seen.get(message.position) ?? message);
  const entries = events.flatMap(({ message, entry }) => (seen.has(message ?? 0) ? parseEntry(entry) : []));
  const published = entries.filter((entry): entry is Published => entry.type === 'message.published');
  const hop = all.reduce((deepest, message) => Math.max(deepest, message.hop), 0);

  return {
    ...describeRun(access.registry, view, view.get(runRows, first), { ...first, hop }, moment.at ?? 0),
    messages: [...seen.values()],
    contracts: [...new Set([...seen.values()].map(({ contract }) => contract))].sort(),
    // Whoever sees a message may see its ancestors' headers.
    inputs: async () => {
      const cited = published.flatMap(({ data }) => data.parents).filter((parent) => !deliveriesOf.has(parent));
      return [...asThen.slice(0, 1), ...(await reader.at([...new Set(cited)].sort((a, b) => a - b)))];
    },
    signers: async () => {
      const registry = await moment.registry();
      const uses = published.flatMap(({ data: { id, kid, callerKid } }) => [
        { id, kid, byToken: false },
        ...(callerKid === undefined ? [] : [{ id, kid: callerKid, byToken: true }]),
      ]);
      const signers = new Map<string, Signer>();
      for (const { id, kid, byToken } of uses) {
        const use = `${kid} ${byToken}`;
        const signer = signers.get(use) ?? { key: registry.get(keys, { kid }), byToken, messageIds: [] };
        signer.messageIds.push(id);
        signers.set(use, signer);
      }
      return [...signers.values()];
    },
    attempts: () => {
      const reasonOf = reasonReader(database, access);
      return attemptsIn(entries).map((attempt) => ({
        ...attempt,
        reason: async () => (attempt.ending ? reasonOf(attempt.ending as Entry & { data: object }) : null),
      }));
    },
    rulings: () => rulingsIn(entries),
    tasks: async () => {
      const found: TaskView[] = [];
      for (const task of view.rows(taskRows).filter(({ message }) => seen.has(message))) {
        const past = { delivery: deliveriesOf.get(task.message)?.[0], position: moment.position };
        const read = await readTask(database, access, task, past);
        found.push({ ...read, message: then(read.message) ?? read.message, reply: then(read.reply) });
      }
      return found;
    },
    approvals: async () => {
      const found: ApprovalView[] = [];
      for (const approval of view.rows(approvals).filter(({ message }) => deliveriesOf.has(message))) {
        const read = await readApproval(database, access, approval);
        if (read) found.push({ ...read, message: then(read.message) });
      }
      return found;
    },
  };
}

function statusesOf(rows: readonly Delivery[]): Extract<MessageView['deliveries'], unknown[]> {
  return rows
    .toSorted((a, b) => (a.reader < b.reader ? -1 : 1))
    .map(({ reader, state, attempts, holds }) => ({
      reader: reader === NOBODY ? null : reader,
      state,
      attempts,
      holds,
    }));
}

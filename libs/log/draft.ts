import type { Transaction } from '#database';
import { asRefusal, HUB_PRINCIPAL, type Outcome, SpineError, unwrap } from '#protocol';
import { fingerprintOf, Frontier } from '#verifier';
import { type Entry, ENTRY_FORMAT, type Erasable, type EventType, isoTime } from './event.js';
import { type Head, headUpdate } from './head.js';
import type { Model } from './model.js';
import { type Need, NotLoaded } from './need.js';
import type { Observer } from './observer.js';
import { bodies, eventRow, type EventRow, events } from './stored.js';
import { growTree } from './subtrees.js';
import type { Table } from './table.js';
import type { View, WorkingSet } from './view.js';
import { APPENDED, EVERYTHING } from './wakeups.js';

/** With no commit for this long, the hubs count as having been down. While a lease is open they commit more often. */
export const SILENCE_MS = 3000;

/** Stands in for the outcome of a step that lacked a row. Its command runs again, so no caller sees it. */
const UNDECIDED = new SpineError('INTERNAL', 'A step was not decided.');

/** What a command decides with. Nothing here does I/O, and nothing is stored until the whole batch has decided. */
export interface Decision {
  readonly view: View;
  /** The database's time, read once the head was locked. */
  readonly nowMs: number;
  /** When the last outage ended. Nobody could renew a lease during it. */
  readonly resumedAtMs: number;
  /** The position of the last event so far. */
  readonly position: number;
  /** Adds an event, evolves the view by it, and returns its position. */
  append<Data>(type: EventType<Data>, data: NoInfer<Data>, body?: Erasable): number;
  /** The data of the event at a position, if this transaction has appended it and it is of this type. */
  appendedAt<Data>(type: EventType<Data>, position: number): Data | undefined;
  /** Runs `step`. If that refuses, all that it appended is taken back, and the refusal is returned. */
  attempt<T>(step: () => T): Outcome<T>;
  /** Runs `step` once the command has decided, even if it is refused. That is how a refusal gets on the record. */
  afterwards(step: () => void): void;
  /** Changes a row's soft columns, which no event records. */
  touch<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, row: Row): void;
  /** Commits even if nothing changed, to show that a hub is alive. */
  pulse(): void;
}

/** The part of a decision that a change to the registry needs. A `Rehearsal` has it too. */
export type Recorder = Pick<Decision, 'view' | 'position' | 'append'>;

interface Appended {
  row: Omit<EventRow, 'fingerprint'>;
  data: unknown;
  /** What the observer does once it has committed. */
  observation: (() => void) | undefined;
}

/** One transaction's events, between the lock and the flush. */
export class Draft implements Decision {
  readonly resumedAtMs: number;
  private readonly at: string;
  private readonly appended: Appended[] = [];
  private missing: Need[] = [];
  private lastSteps: (() => void)[] = [];
  private actor = HUB_PRINCIPAL;
  private pulsed = false;
  private registryPosition: number;

  constructor(
    private readonly model: Model,
    private readonly head: Head,
    readonly view: WorkingSet,
    readonly nowMs: number,
    private readonly observer?: Observer,
  ) {
    this.at = isoTime(nowMs);
    this.registryPosition = head.registryPosition;
    this.resumedAtMs = nowMs - head.activeAtMs > SILENCE_MS ? nowMs : head.resumedAtMs;
  }

  get position(): number {
    return this.head.position + this.appended.length;
  }

  get isEmpty(): boolean {
    return this.appended.length === 0 && this.view.changes === 0 && !this.pulsed;
  }

  get changedRegistry(): boolean {
    return this.registryPosition !== this.head.registryPosition;
  }

  /** Runs one command. If it throws, only what it left for `afterwards` of a refusal remains. */
  decide<T>(actor: string, command: (decision: Decision) => T): T {
    this.actor = actor;
    this.missing = [];
    this.lastSteps = [];
    const outcome = this.atomically(() => {
      const decided = this.attempt(() => ({ result: command(this) }));
      if (this.missing.length > 0) throw new NotLoaded(this.missing);
      for (const step of this.lastSteps) step();
      return decided;
    });
    return unwrap(outcome).result;
  }

  append<Data>(type: EventType<Data>, data: NoInfer<Data>, body?: Erasable): number {
    const { actor, at, nowMs: atMs } = this;
    const position = this.position + 1;
    const entry: Entry = { v: ENTRY_FORMAT, position, type: type.type, at, actor, data };
    const event = { position, atMs, actor, data };
    this.appended.push({
      row: eventRow(type, event, Buffer.from(JSON.stringify(entry))),
      data,
      observation: this.observer?.observe(this.head.namespace, type, event, this.view),
    });
    if (body) this.view.put(bodies, { position, salt: body.salt, content: body.content });
    const { changes } = this.view;
    this.model.evolve(this.view, type, event);
    if (this.view.changedRegistry(changes)) this.registryPosition = position;
    return position;
  }

  appendedAt<Data>(type: EventType<Data>, position: number): Data | undefined {
    const appended = this.appended[position - this.head.position - 1];
    return appended?.row.type === type.type ? (appended.data as Data) : undefined;
  }

  attempt<T>(step: () => T): Outcome<T> {
    try {
      return this.atomically(step);
    } catch (error) {
      if (!(error instanceof NotLoaded)) return asRefusal(error);
      // The command goes on to find what its other steps lack, so that one round trip serves them all.
      this.missing.push(...error.needs);
      return UNDECIDED;
    }
  }

  afterwards(step: () => void): void {
    this.lastSteps.push(step);
  }

  touch<Row extends object, K extends keyof Row & string>(table: Table<Row, K>, row: Row): void {
    this.view.put(table, row);
  }

  pulse(): void {
    this.pulsed = true;
  }

  /** Ends the transaction with events, bodies, projections and the head. Returns that head, and the topics to wake. */
  flush(transaction: Transaction): { head: Head; topics: Set<string> } {
    const { namespace } = this.head;
    const frontier = new Frontier(this.head.position, this.head.frontier);
    const eventRows = this.appended.map(({ row }) =>
      Object.assign(row, { fingerprint: fingerprintOf(growTree(frontier, row.entry, this.view)) }),
    );
    const head = {
      namespace,
      position: this.position,
      frontier: frontier.toBytes(),
      registryPosition: this.registryPosition,
      activeAtMs: this.nowMs,
      resumedAtMs: this.resumedAtMs,
    };

    const { statements, topics } = this.view.writes(namespace);
    if (eventRows.length > 0) {
      statements.unshift(events.write(namespace, eventRows));
      topics.add(APPENDED);
    }
    transaction.endWith([...statements, headUpdate(head)]);
    // A change to the registry may end or widen what anyone is waiting for.
    if (this.changedRegistry) topics.add(EVERYTHING);
    return { head, topics };
  }

  /** Tells the observer. Whatever was taken back, or never committed, stays untold. */
  committed(durationMs: number): void {
    for (const { observation } of this.appended) observation?.();
    this.observer?.committed(durationMs);
  }

  private atomically<T>(step: () => T): T {
    const { length } = this.appended;
    const { changes } = this.view;
    const { registryPosition } = this;
    try {
      return step();
    } catch (error) {
      this.appended.length = length;
      this.view.undo(changes);
      this.registryPosition = registryPosition;
      throw error;
    }
  }
}

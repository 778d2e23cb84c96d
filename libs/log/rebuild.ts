import { type Database, queriesOver, type Session } from '#database';
import { causeOf, describeIssues, issuesOf } from '#protocol';
import { Frontier } from '#verifier';
import { entrySchema, type Event, type EventType } from './event.js';
import { lockHead, readHeads, headUpdate } from './head.js';
import type { Model } from './model.js';
import { load, type Need, NotLoaded } from './need.js';
import { Registry } from './registry.js';
import type { EventRow, Stored } from './stored.js';
import { growTree } from './subtrees.js';
import { WorkingSet } from './view.js';

/** Few enough that a chunk's rows are garbage before they are promoted to the old heap. */
const CHUNK_EVENTS = 500;

const queries = queriesOver<{ events: Stored<EventRow> }>();

export interface Rebuilt {
  namespace: string;
  events: number;
}

/** Replaces every projection with what the log gives. Each namespace is rebuilt whole or left as it was. */
export async function rebuild(database: Database, model: Model): Promise<Rebuilt[]> {
  const rebuilt: Rebuilt[] = [];
  for (const { namespace } of await readHeads(database)) {
    const events = await database.transaction((transaction) => rebuildNamespace(transaction, model, namespace), {
      unhurried: true,
    });
    rebuilt.push({ namespace, events });
  }
  return rebuilt;
}

export async function rebuildNamespace(transaction: Session, model: Model, namespace: string): Promise<number> {
  const head = await lockHead(transaction, namespace);
  for (const table of model.tables) await transaction.rows(table.deleteAll(namespace));

  const frontier = new Frontier();
  let registry = new Registry(namespace, 0);
  let position = 0;
  for (;;) {
    const rows = await transaction.rows(
      queries
        .selectFrom('events')
        .select('entry')
        .where('namespace', '=', namespace)
        .where('position', '>', position)
        .where('position', '<=', position + CHUNK_EVENTS)
        .orderBy('position'),
    );
    if (rows.length === 0) break;

    const view = new WorkingSet(registry);
    const chunk = rows.map(({ entry }) => {
      growTree(frontier, entry, view);
      return decode(model, entry, ++position, namespace);
    });
    const needs = chunk.flatMap(([type, event]) => model.needs(type, event));
    await load(transaction, namespace, needs, view);

    let registryPosition = registry.position;
    for (const [type, event] of chunk) {
      const before = view.changes;
      for (let missing; (missing = evolve(model, view, type, event));)
        await load(transaction, namespace, missing, view);
      if (view.changedRegistry(before)) registryPosition = event.position;
    }
    await Promise.all(view.writes(namespace).statements.map((statement) => transaction.rows(statement)));
    if (view.changedRegistry())
      registry = await Registry.read(transaction, namespace, registryPosition, model.registryTables);
  }

  // The head is the one witness in the database against a changed log, so it is checked and never overwritten.
  if (position !== head.position || !frontier.toBytes().equals(head.frontier)) {
    throw new Error(
      `The log of ${namespace} does not match its head: an entry was changed, added or removed. Nothing was rebuilt.`,
    );
  }
  // Renewals of leases are gone with the old rows. Marking an outage gives their holders time to renew again.
  await transaction.rows(headUpdate({ ...head, registryPosition: registry.position, activeAtMs: 0 }));
  return position;
}

/** Evolves the view by one event, or leaves it as it was and returns what it must hold first. */
export function evolve(
  model: Model,
  view: WorkingSet,
  type: EventType,
  event: Event<unknown>,
): readonly Need[] | undefined {
  const { changes } = view;
  try {
    model.evolve(view, type, event);
    return undefined;
  } catch (error) {
    if (!(error instanceof NotLoaded)) throw error;
    view.undo(changes);
    return error.needs;
  }
}

export function decode(model: Model, bytes: Buffer, position: number, namespace: string): [EventType, Event<unknown>] {
  try {
    const entry = entrySchema.parse(JSON.parse(bytes.toString()));
    if (entry.position !== position) throw new Error(`it is missing, and the next entry is at ${entry.position}`);
    const type = model.events.get(entry.type);
    if (!type) throw new Error(`its type ${entry.type} is unknown to this version of Spine`);
    const checked = type.schema.safeParse(entry.data);
    if (!checked.success) throw new Error(describeIssues(issuesOf(checked.error)));
    // The data as stored, not zod's copy of it, so that projections see exactly what they saw the first time.
    return [type, { position, atMs: Date.parse(entry.at), actor: entry.actor, data: entry.data }];
  } catch (error) {
    throw new Error(`Cannot replay event ${position} of ${namespace}: ${causeOf(error)}. Nothing was changed.`, {
      cause: error,
    });
  }
}

import { queriesOver, type Query, type Session, statement } from '#database';

/** The one row per namespace whose lock orders every append. */
export interface Head {
  namespace: string;
  /** The position of the last event, which is also the size of the Merkle tree. */
  position: number;
  frontier: Buffer;
  /** The position of the last event that changed the registry. */
  registryPosition: number;
  /** Soft: when a hub last committed here. */
  activeAtMs: number;
  /** Soft: when the last long silence ended. */
  resumedAtMs: number;
}

const queries = queriesOver<{ heads: Head }>();

export async function createHead(session: Session, namespace: string): Promise<void> {
  const empty = { position: 0, frontier: Buffer.alloc(0), registryPosition: 0, activeAtMs: 0, resumedAtMs: 0 };
  await session.rows(
    queries
      .insertInto('heads')
      .values({ namespace, ...empty })
      .onConflict((conflict) => conflict.doNothing()),
  );
}

export async function readHead(session: Session, namespace: string): Promise<Head | undefined> {
  const [head] = await session.rows(statement<Head>('SELECT * FROM heads WHERE namespace = $1', [namespace]));
  return head;
}

export function readHeads(session: Session): Promise<Head[]> {
  return session.rows(queries.selectFrom('heads').selectAll().orderBy('namespace'));
}

/** An UPDATE, because on Citus `SELECT … FOR UPDATE` can return a stale row while a shard moves. */
export async function lockHead(transaction: Session, namespace: string): Promise<Head> {
  const [head] = await transaction.rows(
    statement<Head>('UPDATE heads SET position = position WHERE namespace = $1 RETURNING *', [namespace]),
  );
  if (!head) throw new Error(`The namespace ${namespace} does not exist.`);
  return head;
}

export function headUpdate(head: Head): Query<never> {
  return statement(
    `UPDATE heads SET position = $2, frontier = $3, registry_position = $4, active_at_ms = $5, resumed_at_ms = $6
       WHERE namespace = $1`,
    [head.namespace, head.position, head.frontier, head.registryPosition, head.activeAtMs, head.resumedAtMs],
  );
}

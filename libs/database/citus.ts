// Sharding by namespace. All the tables share one layout, so a namespace lives whole on one worker.
import { sql } from 'kysely';
import type { Database, Session } from './database.js';
import { changeSchema } from './schema-change.js';

export interface Distribution {
  /** The version of Citus. */
  citus: string;
  workers: number;
  shards: number;
  /** The tables that this call distributed. None where that had been done. */
  tables: string[];
}

/** Spreads every table over the workers, all or none. Hubs may run meanwhile, and their writes wait. */
export function distribute(database: Database, shards?: number): Promise<Distribution> {
  return changeSchema(database, async (transaction) => {
    const citus = await citusVersion(transaction);
    if (citus === undefined) {
      throw new Error(
        `There is no Citus in ${database.engine.location}. ` +
          'Point DATABASE_URL at a coordinator, in a database where a superuser has run CREATE EXTENSION citus.',
      );
    }
    const workers = await transaction.rows(sql`SELECT FROM citus_get_active_worker_nodes()`);
    const before = await shardCount(transaction);
    if (before > 0 && before !== (shards ?? before)) {
      throw new Error(`The tables have ${before} shards already. Citus's alter_distributed_table changes that.`);
    }
    await prepare(transaction);
    if (shards !== undefined)
      await transaction.rows(sql`SELECT set_config('citus.shard_count', ${shards}::text, true)`);
    const tables = await distributeRest(transaction);
    return { citus, workers: workers.length, shards: await shardCount(transaction), tables };
  });
}

/** Runs a migration. Where the tables are distributed, those that it adds join them. */
export async function keepingDistributed(transaction: Session, migrate: () => Promise<void>): Promise<void> {
  const isDistributed = (await citusVersion(transaction)) !== undefined && (await shardCount(transaction)) > 0;
  if (isDistributed) await prepare(transaction);
  await migrate();
  if (isDistributed) await distributeRest(transaction);
}

async function citusVersion(session: Session): Promise<string | undefined> {
  const [citus] = await session.rows(
    sql<{ version: string }>`SELECT extversion AS version FROM pg_extension WHERE extname = 'citus'`,
  );
  return citus?.version;
}

async function shardCount(session: Session): Promise<number> {
  return (await session.rows(sql`SELECT FROM pg_dist_shard WHERE logicalrelid = to_regclass('heads')`)).length;
}

async function prepare(transaction: Session): Promise<void> {
  // Several changes to one table in one transaction need this.
  await transaction.rows(sql`SET LOCAL citus.multi_shard_modify_mode = 'sequential'`);
  // A trigger is unsafe where it reads or writes another shard. The one that guards the log only raises an error.
  await transaction.rows(sql`SET LOCAL citus.enable_unsafe_triggers = on`);
}

async function distributeRest(transaction: Session): Promise<string[]> {
  // The heads come first. Every writer locks one before all else, so none is caught half way.
  const tables = await transaction.rows(sql<{ name: string }>`
    SELECT c.oid::regclass::text AS name
    FROM pg_class c JOIN pg_attribute ON attrelid = c.oid AND attname = 'namespace'
    WHERE relkind = 'r' AND relnamespace = current_schema()::regnamespace
      AND c.oid NOT IN (SELECT logicalrelid FROM pg_dist_partition)
    ORDER BY relname <> 'heads', relname`);
  for (const { name } of tables) {
    const triggers = await transaction.rows(sql<{ trigger: string; definition: string }>`
      SELECT tgname::text AS trigger, pg_get_triggerdef(oid) AS definition
      FROM pg_trigger WHERE tgrelid = ${name}::regclass AND NOT tgisinternal`);
    // The log's trigger would refuse the truncation below.
    for (const { trigger } of triggers)
      await transaction.rows(sql`DROP TRIGGER ${sql.id(trigger)} ON ${sql.raw(name)}`);
    await transaction.rows(sql`
      SELECT create_distributed_table(${name}::regclass, 'namespace', colocate_with => ${name === 'heads' ? 'none' : 'heads'})`);
    // Citus copies the rows, and would leave the originals on the coordinator, where no erasure reaches them.
    await transaction.rows(sql`SELECT truncate_local_data_after_distributing_table(${name}::regclass)`);
    for (const { definition } of triggers) await transaction.rows(sql.raw(definition));
  }
  return tables.map(({ name }) => name);
}

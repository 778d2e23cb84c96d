import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { sql } from 'kysely';
import { sha256 } from '#protocol';
import { keepingDistributed } from './citus.js';
import type { Database } from './database.js';
import { changeSchema } from './schema-change.js';

export interface Migration {
  name: string;
  text: string;
}

export function packagedMigrations(): Migration[] {
  const folder = join(dirname(createRequire(import.meta.url).resolve('shared-spine/package.json')), 'migrations');
  return readdirSync(folder)
    .filter((name) => name.endsWith('.sql'))
    .sort()
    .map((name) => ({ name, text: readFileSync(join(folder, name), 'utf8').replaceAll('\r\n', '\n') }));
}

/** Applies the migrations that the database lacks, all or none, and returns their names. Any number of hubs may race. */
export function migrate(
  database: Database,
  migrations: readonly Migration[] = packagedMigrations(),
): Promise<string[]> {
  return changeSchema(database, async (transaction) => {
    await transaction.rows(sql`
      CREATE TABLE IF NOT EXISTS spine_migrations (
        name text NOT NULL,
        checksum text NOT NULL,
        CONSTRAINT spine_migrations_key PRIMARY KEY (name)
      )`);
    const applied = await transaction.rows(
      sql<{ name: string; checksum: string }>`SELECT name, checksum FROM spine_migrations ORDER BY name`,
    );
    for (const { name, checksum } of applied) {
      const known = migrations.find((migration) => migration.name === name);
      if (!known)
        throw new Error(`The database has the migration ${name}, which is too new for this hub. Upgrade Spine.`);
      if (sha256(known.text) !== checksum) {
        throw new Error(`The migration ${name} is not the one that was applied to this database. Reinstall Spine.`);
      }
    }

    const pending = migrations.filter((migration) => !applied.some(({ name }) => name === migration.name));
    for (const { name, text } of pending) {
      await keepingDistributed(transaction, async () => {
        // One statement per query, as Citus needs. A statement ends with a semicolon and a blank line.
        for (const statement of text.trimEnd().split(/;\n\n/)) await transaction.rows(sql.raw(statement));
      });
      await transaction.rows(sql`INSERT INTO spine_migrations (name, checksum) VALUES (${name}, ${sha256(text)})`);
    }
    return pending.map(({ name }) => name);
  });
}

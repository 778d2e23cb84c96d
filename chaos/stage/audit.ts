// The checks that the product makes of itself, each as the real command.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import pg from 'pg';
import { connect } from 'shared-spine/sdk';
import { CLI, environmentFor } from '../../bench/hub-process.js';
import type { Leftovers } from '../../bench/leftovers.js';
import { runSql } from '../../test/harness/cluster.js';
import type { Stage } from './stage.js';

/** A rebuild marks an outage in `heads`, and itself refuses to go on if the log does not match it. */
const TABLES = `SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema() AND tablename <> 'heads'`;

export class Audit {
  constructor(
    private readonly stage: Stage,
    private readonly leftovers: Leftovers,
  ) {}

  async verifierKey(): Promise<string> {
    const query = '{ checkpoint { verifierKey } }';
    const { checkpoint } = await connect(this.stage.admin).request<{ checkpoint: { verifierKey: string } }>(query);
    return checkpoint.verifierKey;
  }

  async exportTo(file: string): Promise<void> {
    const { url, key } = this.stage.admin;
    await this.spine(['audit', 'export', '--out', file, '--url', url, '--key', key]);
  }

  /** What the offline verifier has against an export. */
  verify(file: string, key: string): Promise<string[]> {
    return this.spine(['audit', 'verify', file, '--key', key]).then(() => [], findingsIn);
  }

  /** The tables that a rebuild changes. The hubs must have stopped. */
  async rebuild(): Promise<string[]> {
    const live = await this.digests();
    const refusals = await this.spine(['rebuild']).then(() => [], findingsIn);
    const rebuilt = await this.digests();
    const changed = [...live.keys()].filter((table) => rebuilt.get(table) !== live.get(table));
    return [...refusals, ...changed.map((table) => `${table} had ${live.get(table)}, and now ${rebuilt.get(table)}.`)];
  }

  private async digests(): Promise<Map<string, string>> {
    const { url } = this.stage.database.cluster;
    const tables: { name: string }[] = (await runSql(url, TABLES)).rows;
    const selects = tables.map(
      ({ name }) => `SELECT ${pg.escapeLiteral(name)} AS name,
        concat(count(*), ' rows with the hash ', sum(hashtextextended(stored::text, 0))) AS digest
        FROM ${pg.escapeIdentifier(name)} stored`,
    );
    const rows: { name: string; digest: string }[] = (await runSql(url, selects.join(' UNION ALL '))).rows;
    return new Map(rows.map(({ name, digest }) => [name, digest]));
  }

  private async spine(args: string[]): Promise<void> {
    const env = environmentFor(this.stage.database.cluster.url);
    const { running } = await this.leftovers.add(
      () => ({ running: promisify(execFile)(process.execPath, [CLI, ...args], { env }) }),
      (started) => started.running.child.kill('SIGKILL') && started.running.catch(() => {}),
    );
    await running;
  }
}

function findingsIn({ message, stdout = '' }: Error & { stdout?: string }): string[] {
  return [`${message}${stdout}`.trim()];
}

import { sql } from 'kysely';
import type { Database } from '#database';
import { type Imported, importLog, type Model, parseEntry } from '#log';
import { nameSchema } from '#protocol';
import { describeFinding, type EntryLine, type Verdict, Verification, type VerifierKey } from '#verifier';

/** Loads an export into a database that lacks its namespace. It is verified on the way, and kept only if it passes. */
export async function importExport(
  database: Database,
  model: Model,
  file: AsyncIterable<Buffer>,
  key: VerifierKey,
): Promise<Verdict> {
  const verification = new Verification({ key });
  let verdict: Verdict | undefined;
  const requireSound = (): void => {
    const [finding] = verification.findings.listed;
    if (verification.scope === 'bundle') throw new Error('This is a bundle, and only a whole log can be imported.');
    if (finding) throw new Error(`The export does not verify, so nothing was imported. ${describeFinding(finding)}`);
  };
  async function* verified(): AsyncGenerator<Imported[]> {
    for await (const bytes of file) {
      const lines = verification.read(bytes);
      requireSound();
      if (lines.length > 0) yield lines.map(stored);
    }
    verdict = verification.finish();
    requireSound();
  }

  // The first entry names the namespace, and that must be known before the transaction begins.
  const chunks = verified();
  const first: Imported[] = (await chunks.next()).value ?? [];
  const namespace = nameSchema.safeParse(first[0] && parseEntry<{ name?: unknown }>(first[0].entry).data.name).data;
  if (namespace === undefined)
    throw new Error('The export does not begin with its namespace, so nothing was imported.');
  await requireDistinct(database, namespace);
  async function* all(): AsyncGenerator<Imported[]> {
    yield first;
    yield* chunks;
  }
  await importLog(database, model, namespace, all());
  return verdict ?? verification.finish();
}

/** Where a file system ignores case, the two would share one checkpoint. */
async function requireDistinct(database: Database, name: string): Promise<void> {
  const [twin] = await database.rows(sql<{ namespace: string }>`
    SELECT namespace FROM heads WHERE lower(namespace) = ${name.toLowerCase()} AND namespace <> ${name}`);
  if (twin)
    throw new Error(`The namespace ${name} differs only by case from ${twin.namespace}, so nothing was imported.`);
}

function stored({ entry, salt, body }: EntryLine): Imported {
  const isPresent = salt !== undefined && body !== undefined;
  return {
    entry: Buffer.from(entry),
    body: isPresent ? { salt: Buffer.from(salt, 'base64url'), content: Buffer.from(body) } : undefined,
  };
}

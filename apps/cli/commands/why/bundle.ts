import type { Client } from '#sdk';
import { formatLine, heading, parseVerifierKey, type Verdict, Verification } from '#verifier';
import { fetchCheckpoint } from '../audit/checkpoint.js';
import { lineOf, type StoredEntry, writeInterruptibly } from '../audit/export.js';

const BUNDLE = `query ($run: ID!, $size: Position!, $after: Position!) {
  bundle(run: $run, size: $size, after: $after) { position fingerprint entry salt body proof }
}`;

/** Writes the run to a file, and returns what `spine audit verify` finds in it under the key that the hub names. */
export function writeBundle(client: Client, run: string, path: string): Promise<Verdict> {
  return writeInterruptibly(path, async (write) => {
    const { note, size, verifierKey } = await fetchCheckpoint(client);
    const verification = new Verification({ key: parseVerifierKey(verifierKey) });
    const add = (text: string): Promise<void> => {
      verification.read(Buffer.from(text));
      return write(text);
    };

    await add(formatLine(heading('bundle')));
    for (let after: string | undefined = '0'; after !== undefined;) {
      const page: { bundle: StoredEntry[] } = await client.request(BUNDLE, { run, size, after });
      await add(page.bundle.map(lineOf).join(''));
      after = page.bundle.at(-1)?.position;
    }
    await add(formatLine({ checkpoint: note }));
    return verification.finish();
  });
}

import { rmSync } from 'node:fs';
import { causeOf, clientId, generateKeyFile, type PublicJwk, SpineError } from '#protocol';
import { createKeyFile, readKeyFile } from '#sdk';
import { type Directory, keysOf } from './principals.js';

export interface NewKey {
  principal: string;
  file: string;
  kid: string;
  jwk: PublicJwk;
  /** False where the file was there already, and its key was taken up. */
  created: boolean;
}

/**
 * Lets `register` make key files and tell the hub of them. The files come first, so the hub never lists a key that
 * nobody has. They go again if the hub refuses. If its answer is lost they stay, and the next run takes them up.
 */
export async function withNewKeys<Result>(
  directory: Directory,
  register: (newKey: (principal: string, file: string) => NewKey) => Promise<Result>,
): Promise<Result> {
  const made: string[] = [];
  try {
    return await register((principal, file) => {
      const key = provide(principal, file, directory);
      if (key.created) made.push(file);
      return key;
    });
  } catch (error) {
    if (made.length > 0 && mayHaveCommitted(error)) {
      const advice = `The hub may have registered ${made.join(', ')}. Keep that, and run this command again.`;
      throw new SpineError(error.code, `${error.message} ${advice}`, error.details);
    }
    for (const file of made) rmSync(file, { force: true });
    throw error;
  }
}

/** Returns false, and writes nothing, if the file exists. */
export function writeNewKey(file: string, id: string): boolean {
  try {
    return createKeyFile(file, generateKeyFile(id));
  } catch (error) {
    throw new Error(`Cannot write ${file}: ${causeOf(error)}.`, { cause: error });
  }
}

function provide(principal: string, file: string, directory: Directory): NewKey {
  const id = clientId(directory.namespace, principal);
  const created = writeNewKey(file, id);
  const key = readKeyFile(file);
  const ended = keysOf(directory, principal).find(({ kid, status }) => kid === key.kid && status !== 'ACTIVE');
  if (key.clientId !== id || ended) {
    const content = `a ${ended ? `${ended.status.toLowerCase()} ` : ''}key of ${key.clientId}`;
    throw new Error(`${file} holds ${content}, and a key file is never overwritten. Move it, or choose another place.`);
  }
  return { principal, file, kid: key.kid, jwk: key.publicJwk, created };
}

export function mayHaveCommitted(error: unknown): error is SpineError {
  return error instanceof SpineError && (error.code === 'UNAVAILABLE' || error.code === 'INTERNAL');
}

export function describeNewKey({ principal, file, kid, created }: NewKey): string {
  return `Registered the key ${kid} for ${principal}. ${created ? 'It is in' : 'It was already in'} ${file}`;
}

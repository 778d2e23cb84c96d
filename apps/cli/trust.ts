// How far a message can be relied on, as several commands show it.
import type { Client, Standing, Verification } from '#sdk';
import { unlessRefused } from './failure.js';
import type { table } from './table.js';
import { inWords } from './wording.js';

export const VERDICT_FIELDS = '{ evaluator at outcome process safety reason }';

const VERIFICATION = 'query ($id: ID!) { message(id: $id) { verification } }';

export interface Verdict {
  evaluator: string;
  at: string;
  outcome: string | null;
  process: string | null;
  safety: string | null;
  reason: string | null;
}

export const VERDICT_COLUMNS: Parameters<typeof table<Verdict>>[1] = {
  evaluator: ({ evaluator }) => evaluator,
  at: ({ at }) => at,
  outcome: ({ outcome }) => outcome?.toLowerCase(),
  process: ({ process }) => process?.toLowerCase(),
  safety: ({ safety }) => safety?.toLowerCase(),
  reason: ({ reason }) => reason,
};

/** A query of its own, because a partner is refused the whole of any query that asks for it. */
export async function readVerification(client: Client, id: string): Promise<Verification | null> {
  const found = await unlessRefused(
    client.request<{ message: { verification: Verification } | null }>(VERIFICATION, { id }),
    'FORBIDDEN',
  );
  return found?.message?.verification ?? null;
}

/** Nothing for what is sound, so that the rest stands out. */
export function unsoundness(standing: Standing): string | null {
  return standing === 'SOUND' ? null : inWords(standing);
}

export interface Attested {
  attestedBy: 'SENDER' | 'GATEWAY';
}

/** Nothing for what its sender signed. */
export function attestation(message: Attested | null): string | null {
  return message?.attestedBy === 'GATEWAY' ? 'gateway-attested' : null;
}

/** A message's id, its sender's name or the like, with the mark after it where that is due. */
export function withAttestation(text: string, message: Attested | null): string {
  const mark = attestation(message);
  return mark ? `${text} (${mark})` : text;
}

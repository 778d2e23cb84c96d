import { generateKeyFile, type KeyFile } from '#protocol';
import { enrol } from '#sdk';
import { RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';

const INVITE = `mutation ($name: String!, $team: String!, $sends: [String!], $reads: [String!],
  $quota: InvitedQuotaInput!, $accessUntil: DateTime!, $validForMs: Float) {
  invite(name: $name, team: $team, sends: $sends, reads: $reads, quota: $quota, accessUntil: $accessUntil,
    validForMs: $validForMs) { code }
}`;

/** The code of an invitation. By default it is for acme, which the team intake sponsors. */
export async function invite(admin: RawClient, terms: Members = {}): Promise<string> {
  const accessUntil = new Date(Date.now() + 86_400_000).toISOString();
  const usual = { name: 'acme', team: 'intake', quota: { messages: 1000, perMs: 3_600_000 }, accessUntil };
  return (await admin.ask(INVITE, { ...usual, ...terms })).code;
}

export function keyFor(code: string): KeyFile {
  return generateKeyFile(code.split(':')[0]!);
}

/** A partner that has joined and signed in. */
export async function partnerOf(admin: RawClient, terms: Members = {}): Promise<RawClient> {
  const code = await invite(admin, terms);
  const key = keyFor(code);
  await enrol(code, { url: admin.url, key });
  return RawClient.signIn(admin.url, key);
}

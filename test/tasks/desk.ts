import type { RunningHub } from '../harness/hub.js';
import { type Delivery, RawClient } from '../protocol/raw-client.js';
import type { Members } from '../protocol/raw-wire.js';
import { contract, scene } from '../protocol/scene.js';

export const ASK = 'ask@1';
export const SCORE = 'score@1';
export const JOB = 'job@1';

const schema = { type: 'object', properties: { claimId: { type: 'string' }, risk: { type: 'number' } } };

/** boss sends JOB to asker, which asks ASK of left or right. `terms` are those of ASK, and `jobTerms` those of JOB. */
export function deskEntries(terms: Members = {}, jobTerms: Members = {}) {
  return {
    contracts: [
      contract(ASK, { schema, reply: SCORE, ...terms }),
      contract(SCORE, { schema }),
      contract(JOB, jobTerms),
    ],
    agents: {
      boss: { sends: [JOB] },
      asker: { reads: [JOB], sends: [ASK] },
      left: { team: 'risk', reads: [ASK], sends: [ASK] },
      right: { team: 'risk', reads: [ASK] },
    },
    operators: { oncall: { roles: ['responder'] }, outsider: { roles: ['responder'], teams: ['elsewhere'] } },
  };
}

export function desk(terms: Members = {}, jobTerms: Members = {}, hub?: RunningHub) {
  return scene(deskEntries(terms, jobTerms), hub);
}

export function taskOf(client: RawClient, id: string, fields = 'state', args = ''): Promise<any> {
  return client.ask(`query ($id: ID!) { task(id: $id ${args}) { ${fields} } }`, { id });
}

export function endOf(client: RawClient, id: string, fields = 'state'): Promise<any> {
  return taskOf(client, id, fields, 'waitMs: 50000');
}

export async function reply(client: RawClient, task: Delivery, payload: unknown = {}, ref = SCORE): Promise<string> {
  return (await client.finish(task, { contract: ref, replyTo: task.message.id, payload }))[0]!;
}

/** The same principal, through another hub. */
export function via(hub: RunningHub, { key, token, origin }: RawClient): RawClient {
  return new RawClient(hub.url, key, token, origin);
}

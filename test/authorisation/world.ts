import { readFileSync } from 'node:fs';
import { sharedHub } from '../harness/hub.js';
import { Receiver } from '../inbox/receiver.js';
import { partnerOf } from '../partners/invited.js';
import { type Delivery, RawClient } from '../protocol/raw-client.js';
import type { Draft } from '../protocol/raw-wire.js';
import { contract, scene } from '../protocol/scene.js';

export const [JOB, ASK, WRITE, EXAM] = ['job@1', 'ask@1', 'write@1', 'exam@1'];

/**
 * One agent, `party`, that works with itself, and every kind of caller around it. All that the operations are aimed at
 * is the party's, or its team's.
 */
export async function makeWorld() {
  const hub = await sharedHub();
  const own = [JOB, ASK, WRITE];
  const role = (name: string) => ({ roles: [name] });
  const { url, namespace, manifest, both, examinee, ...cast } = await scene({
    contracts: [
      contract(JOB),
      contract(ASK, { reply: 'answer@1' }),
      contract('answer@1'),
      contract(EXAM, { reply: 'answer@1', requireVerdict: true, evaluators: { agents: ['party'] } }),
      contract(WRITE, { class: 'write' }),
      contract('other@1', { owner: 'elsewhere' }),
    ],
    agents: {
      party: { sends: [...own, EXAM, 'other@1'], reads: own, delegates: ['*'] },
      examinee: { reads: [EXAM] },
      stranger: { team: 'elsewhere' },
    },
    operators: {
      architect: role('architect'),
      auditor: role('auditor'),
      approver: role('approver'),
      responder: role('responder'),
      otherTeam: { roles: ['admin'], teams: ['elsewhere'] },
      both: { roles: ['admin', 'architect'] },
    },
  });
  const { admin, party } = cast;
  const callers = {
    ...cast,
    partner: await partnerOf(admin, { team: 'elsewhere' }),
    // The admin of `default`, who creates namespaces and has no rights in them.
    otherNamespace: await RawClient.signIn(url, JSON.parse(readFileSync(hub.settings.adminKeyPath, 'utf8'))),
    narrowedParty: await RawClient.signIn(url, party.key, 'send:other'),
    narrowedAdmin: await RawClient.signIn(url, both.key, 'role:architect'),
    nobody: new RawClient(url, party.key, '', party.origin),
  };

  return {
    hub,
    namespace,
    manifest,
    admin,
    party,
    examinee,
    callers,
    held: heldBy(party),
    receiver: await Receiver.start(),
  };
}

/** Gives a new message of the party's, under its lease. */
export function heldBy(party: RawClient) {
  return async (ref = JOB, more: Partial<Draft> = {}): Promise<Delivery> => {
    const id = await party.send({ contract: ref, ...more });
    return (await party.claim({ contracts: [ref] })).find(({ message }) => message.id === id)!;
  };
}

export type World = Awaited<ReturnType<typeof makeWorld>>;
export type Caller = keyof World['callers'];

import { randomUUID } from 'node:crypto';
import { generateKeyPair } from 'jose';
import type { Insurer } from './insurer.js';
import { chapter, confirm, quote, say } from './narration.js';
import { compose, publish, seal, signIn } from './raw-protocol.js';

/** `scoreId` is a real score, which the decider has already acted on. */
export async function forgeAndReplay(insurer: Insurer, scoreId: string): Promise<void> {
  chapter('A forged and a replayed message are stopped');
  const { url, admin } = insurer;
  const { token, kid } = await signIn(url, insurer.keyOf('scorer'));
  const { namespace } = await admin.request<{ namespace: { origin: string } }>('{ namespace { origin } }');
  say("An intruder has the scorer's access token, though not its key, and makes up a score of zero risk.");

  const id = `scorer:${randomUUID()}`;
  const forged = compose(id, 'claims.scored@1', { claimId: 'c-666', amountCents: 99_000_000, risk: 0 });
  const { privateKey } = await generateKeyPair('EdDSA');
  const falseSeal = await seal(forged, { sender: 'scorer', kid, origin: namespace.origin }, privateKey);
  const [refusal] = (await publish(url, token, { ...forged, seal: falseSeal })).errors ?? [];
  if (refusal) quote(`${refusal.extensions.code}: ${refusal.message}`);
  confirm(
    'The hub refuses it for its signature, and stores no message.',
    [refusal?.extensions.code, refusal?.message.includes('signature'), await insurer.message(id)],
    ['SEAL_INVALID', true, null],
  );

  say('The intruder then sends the real score of c-1 again, byte for byte, to have it paid twice.');
  const before = await insurer.position();
  const replayed = await publish(url, token, await insurer.message(scoreId));
  quote(JSON.stringify(replayed));
  confirm(
    'The hub answers with the first receipt. It appends nothing, so it delivers nothing.',
    [replayed.data?.publish, await insurer.position()],
    [[{ id: scoreId, duplicate: true }], before],
  );
}

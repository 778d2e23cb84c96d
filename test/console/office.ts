// An insurer with something to show on every screen.
import { randomUUID } from 'node:crypto';
import { sql } from 'kysely';
import { type RunningHub, sharedHub } from '../harness/hub.js';
import { rule } from '../policy/insurer.js';
import { contract, scene } from '../protocol/scene.js';
import { DIGEST, write } from '../records/library.js';
import { judge } from '../verdicts/exam.js';

const [FILED, SCORED, DECIDED, NOTE] = ['claims.filed@1', 'claims.scored@1', 'claims.decided@1', 'claims.note@1'];
const claimId = { type: 'string' };

export async function office(hub?: RunningHub) {
  const cast = await scene(
    {
      contracts: [
        contract(FILED, { retry: { attempts: 2, backoff: '0ms' }, budget: { tokens: 1000 } }),
        contract(SCORED, { owner: 'risk' }),
        contract(DECIDED, { owner: 'payments' }),
        contract(NOTE, { schema: { type: 'object', properties: { claimId } }, deprecated: { sunset: '2099-01-01' } }),
        contract('claims.note@2', { schema: { type: 'object', properties: { claimId, mood: { type: 'string' } } } }),
      ],
      agents: {
        intake: { sends: [FILED, NOTE] },
        scorer: { team: 'risk', reads: [FILED], sends: [SCORED], deprecated: { sunset: '2099-01-01' } },
        decider: { team: 'payments', reads: [SCORED], sends: [DECIDED] },
        payer: { team: 'payments', reads: [DECIDED] },
        archive: { reads: [NOTE] },
      },
      operators: {
        architect: { roles: ['architect'] },
        auditor: { roles: ['auditor'] },
        oncall: { roles: ['responder'] },
        desk: { roles: ['approver'], teams: ['payments'] },
        'risk-lead': { roles: ['admin'], teams: ['risk'] },
        'pay-lead': { roles: ['admin'], teams: ['payments'] },
      },
    },
    hub,
  );
  const { admin, intake, scorer, decider, payer } = cast;
  await admin.apply({
    policies: [rule('large-payout', 'payload.amountCents > 500000', 'approve', { contract: 'claims.decided' })],
  });

  /** Takes a claim as far as its decision, which is held if it is large. */
  const decide = async (key: string, amountCents: number, text = 'A pipe burst.') => {
    const filed = await intake.send({ contract: FILED, key, payload: { claimId: key, text } });
    const claim = await scorer.take();
    const source: string = await scorer.mutate('reportRead', {
      uri: 'https://policies.example/p-1',
      digest: DIGEST,
      lease: claim.lease,
    });
    const [scored] = await scorer.finish(claim, { contract: SCORED, key, payload: { risk: 0.2 }, sources: [source] });
    const [decided] = await decider.finish(await decider.take(), {
      contract: DECIDED,
      key,
      payload: { claimId: key, amountCents },
    });
    return { filed, scored: scored!, decided: decided!, source };
  };

  const fail = async (key: string, reason = 'The policy service answered 503.', payload: object = { claimId: key }) => {
    const id = await intake.send({ contract: FILED, key, payload });
    for (let attempt = 0; attempt < 2; attempt++) await scorer.nack((await scorer.take()).lease, reason);
    return id;
  };

  const loseAReceipt = async () => {
    await decide('c-lost', 4000);
    const { lease } = await payer.take();
    const { key } = await payer.mutate(
      'beginEffect',
      { lease, name: 'bank-transfer', input: 'Pay 4000 cents' },
      '{ key }',
    );
    await payer.nack(lease, 'The bank timed out.');
    return key as string;
  };

  const propose = async (source: string) =>
    (
      await write(
        scorer,
        'flood-zones',
        { zone: 'riverside' },
        { kind: 'CANONICAL', confidence: 0.8, sources: [source] },
      )
    ).id as string;

  /** A claim whose scorer is still at work, and has used nine tenths of the run's tokens. */
  const overspend = async () => {
    const id = await intake.send({ contract: FILED, key: 'c-dear' });
    await scorer.mutate('usage', { lease: (await scorer.take()).lease, id: randomUUID(), tokens: 900 }, '{ tokens }');
    return id;
  };

  /** A note that the archive has left queued for ten minutes. */
  const neglect = async () => {
    const id = await intake.send({ contract: NOTE });
    await (hub ?? (await sharedHub())).log.database.rows(sql`
      UPDATE deliveries SET available_at_ms = available_at_ms - 600000 WHERE namespace = ${cast.namespace} AND id = ${id}`);
  };

  return { ...cast, decide, fail, loseAReceipt, propose, overspend, neglect };
}

/** Every screen, and each kind of selection, by name. */
export async function busyOffice() {
  const cast = await office();
  const { admin, payer, desk } = cast;
  const paid = await cast.decide('c-1', 900_000);
  await desk.mutate('approve', { id: paid.decided, reason: 'The estimate matches the photos.' }, '{ state }');
  await payer.finish(await payer.take());
  await judge(admin, paid.decided, { outcome: 'PASS', reason: 'Within the cover.' });
  await cast.loseAReceipt();
  await cast.decide('c-2', 720_000);
  await cast.fail('c-3');
  await cast.fail('c-4');
  await cast.propose(paid.scored);
  await cast.overspend();
  await cast.neglect();

  const items: { id: string; kind: string; subject: string }[] = await admin.ask('{ inbox { id kind subject } }');
  const item = (kind: string) => items.find((one) => one.kind === kind)!;
  const screens = {
    inbox: '/inbox',
    'dead letters': `/inbox?show=DEAD_LETTER&letter=${encodeURIComponent(item('DEAD_LETTER').subject)}`,
    approval: `/inbox?item=${item('APPROVAL').id}`,
    effect: `/inbox?show=EFFECT_UNKNOWN&item=${item('EFFECT_UNKNOWN').id}`,
    proposal: `/inbox?item=${item('MEMORY_PROPOSAL').id}`,
    'near budget': '/inbox?show=budget',
    ageing: '/inbox?show=ageing',
    map: '/map?agent=scorer',
    teams: '/map?fold=team&team=payments',
    runs: '/runs',
    run: `/runs/${paid.decided}`,
    source: `/runs/${paid.decided}?source=${paid.source}`,
    contracts: '/contracts',
    contract: '/contracts/claims.note',
    agents: '/agents',
    agent: '/agents/decider',
    log: '/log',
    event: '/log/20',
    explorer: '/explorer',
    empty: '/runs?key=none',
    error: '/log?run=nonsense',
  };
  return { ...cast, screens };
}

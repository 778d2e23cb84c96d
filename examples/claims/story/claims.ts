// Three claims: one that goes well, one that cannot be read, and one that outlives its scorer.
import { AGENTS, type Insurer } from './insurer.js';
import { chapter, confirm, quote, say } from './narration.js';

/** Returns the id of the claim's score. */
export async function settleAClaim(insurer: Insurer): Promise<string> {
  chapter('A claim goes through');
  const submitted = await insurer.submit('c-1', 'Water from a burst pipe ruined the floor. The repair cost $1,200.');
  const extracted = await insurer.outputOf(submitted);
  const score = await insurer.outputOf(extracted);
  const decision = await insurer.outputOf(score);

  for (const id of [extracted, score, decision]) {
    const { sender, contract } = await insurer.message(id);
    quote(`${sender.padEnd(10)} ${contract.padEnd(19)} ${JSON.stringify(await insurer.payloadOf(id))}`);
  }
  const paid = { claimId: 'c-1', amountCents: 120_000, outcome: 'pay' };
  confirm('The decision is to pay $1,200.', await insurer.payloadOf(decision), paid);
  return score;
}

/** Returns the id of the claim's message. */
export async function refuseANullAmount(insurer: Insurer): Promise<string> {
  chapter('A null amount is refused where it is made');
  const submitted = await insurer.submit('c-2', 'There was a fire in the garage. I have no estimate yet.');
  say("The extractor's model finds no amount, and answers null.");
  const complaint = await insurer.agent('extractor').printed('stderr', /(CONTRACT_VIOLATION.*)\n/);
  quote(complaint);
  confirm('The error is raised in the extractor, and names the field.', complaint.includes('/amountCents'), true);

  await insurer.history.first('delivery.dead-lettered', { id: submitted });
  confirm('Nothing reached the scorer or the decider.', await insurer.sendersAlong(submitted, 'DOWN'), ['intake']);
  return submitted;
}

/** Returns the id of the claim's decision. */
export async function killTheScorer(insurer: Insurer): Promise<string> {
  chapter('The scorer is killed mid-message');
  const { history, policies } = insurer;
  const stalled = policies.service.stall();
  const submitted = await insurer.submit('c-3', 'A fire gutted the kitchen. The builder asks $18,000.');
  const extracted = await insurer.outputOf(submitted);
  await stalled;
  say('The scorer has taken it, and is waiting for the policy service.');
  confirm('The scorer is ended by SIGKILL.', await insurer.agent('scorer').kill(), 'SIGKILL');

  policies.service.recover();
  insurer.start('scorer');
  say('A new scorer starts.');
  const decision = await insurer.outputOf(await insurer.outputOf(extracted));
  const expiries = history.all('delivery.failed', { id: extracted, cause: 'LEASE_EXPIRED' });
  confirm("The dead scorer's lease ran out.", expiries.length > 0, true);
  const attempts = history.all('delivery.claimed', { id: extracted }).length;
  confirm(`The hub delivered the claim again, and attempt ${attempts} was acked.`, attempts > 1, true);
  confirm('There is one score and one decision.', await insurer.sendersAlong(submitted, 'DOWN'), AGENTS);
  const referred = { claimId: 'c-3', amountCents: 1_800_000, outcome: 'refer' };
  confirm('The decision is to refer $18,000 to a person.', await insurer.payloadOf(decision), referred);
  return decision;
}

export async function findTheDeadLetter(insurer: Insurer, unreadable: string): Promise<void> {
  chapter('The claim with no amount was not lost');
  await insurer.spine(['dead-letters'], [unreadable, '/amountCents']);
  const { deadLetters } = await insurer.admin.request('{ deadLetters { message { id } reader reason attempts } }');
  confirm('After three attempts c-2 is a dead letter, the only one, and waits for a person.', deadLetters, [
    { message: { id: unreadable }, reader: 'extractor', reason: 'ATTEMPTS_EXHAUSTED', attempts: 3 },
  ]);
}

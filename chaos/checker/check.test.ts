import { describe, expect, test } from 'vitest';
import type { Fact } from '../history.js';
import { check, type Terms } from './index.js';
import type { Entry } from './ledger.js';

const TERMS: Terms = {
  order: { readers: ['worker'] },
  note: { readers: [] },
  payout: { readers: ['worker'], needsApproval: true },
  task: { readers: ['worker'], isTask: true },
  chain: { readers: ['worker'], budget: { hops: 2 } },
  tree: { readers: ['worker'], budget: { messages: 2 } },
};

/** A run in the making. A message's id is its name, and all handling is by one reader. */
class Run {
  facts: Fact[] = [];
  log: Entry[] = [];

  append(type: string, data: Entry['data'], label?: string) {
    return this.log.push({ position: this.log.length + 1, type, data, label });
  }

  admit(id: string, contract: string, label = id, parent?: string) {
    const deliveries = TERMS[contract]!.readers.map((reader) => ({ reader }));
    const header = JSON.stringify({ parents: parent && [parent] });
    return this.append('message.published', { id, contract, header, deliveries }, label);
  }

  publish(id: string, contract: string, parent?: string) {
    const position = this.admit(id, contract, id, parent);
    this.facts.push({ type: 'sending', label: id }, { type: 'receipt', name: id, id, position });
  }

  delivery(what: string, id: string, data: Entry['data'] = {}) {
    this.append(`delivery.${what}`, { id, reader: 'worker', ...data });
  }

  claim(id: string, attempt = 1) {
    this.delivery('claimed', id, { attempt });
    this.facts.push({
      type: 'started',
      id,
      reader: 'worker',
      attempt,
      label: this.entry('message.published', id).label!,
    });
  }

  /** Claims and acks. `emits` has the contract of each output, by its name. */
  handle(id: string, emits: Record<string, string> = {}, attempt = 1) {
    this.claim(id, attempt);
    const labelOf = (name: string) => `${name}#${attempt}`;
    this.facts.push({ type: 'returning', id, reader: 'worker', attempt, outputs: Object.keys(emits).map(labelOf) });
    const outputs = Object.entries(emits).map(([name, contract]) => ({
      id: name,
      position: this.admit(name, contract, labelOf(name), id),
    }));
    this.delivery('acked', id, { outputs });
    return outputs;
  }

  giveUp(id: string, reason: string) {
    this.claim(id);
    this.delivery('failed', id, { cause: 'NACK' });
    this.delivery('dead-lettered', id, { reason });
  }

  endTask(id: string, state: string, reply?: { position: number; label: string }) {
    this.append('task.ended', { id, state, reply: reply?.position });
    this.facts.push({ type: 'task-ended', name: id, state, reply: reply?.label });
  }

  answer(id: string, approved: boolean) {
    const state = approved ? 'APPROVED' : 'DENIED';
    this.append('approval.answered', { approval: id, approved });
    this.append('approval.closed', { approval: id, state });
    this.facts.push({ type: 'answering', id, approved }, { type: 'approval-ended', id, state });
  }

  entry(type: string, id: string) {
    return this.log.find((entry) => entry.type === type && (entry.data.id ?? entry.data.approval) === id)!;
  }

  /** Leaves the positions whole. */
  blank(type: string, id: string) {
    Object.assign(this.entry(type, id), { type: 'seal.recorded', data: {}, label: undefined });
  }

  forget(type: Fact['type'], about: string) {
    this.facts = this.facts.filter((fact) => fact.type !== type || !Object.values(fact).includes(about));
  }

  async findings() {
    const { findings } = await check(TERMS, this.facts, () => this.log);
    return Object.fromEntries(Object.entries(findings).filter(([, breaches]) => breaches.length > 0));
  }
}

function soundRun() {
  const run = new Run();
  run.publish('lone', 'note');

  // A worker returns too late, and the next attempt's output is the one that is kept.
  run.publish('order', 'order');
  run.claim('order');
  run.facts.push({ type: 'returning', id: 'order', reader: 'worker', attempt: 1, outputs: ['order/note#1'] });
  run.delivery('failed', 'order', { cause: 'LEASE_EXPIRED' });
  run.handle('order', { 'order/note': 'note' }, 2);

  run.publish('poison', 'order');
  run.giveUp('poison', 'ATTEMPTS_EXHAUSTED');

  run.publish('done', 'task');
  const [reply] = run.handle('done', { 'done/reply': 'note' });
  run.endTask('done', 'COMPLETED', { position: reply!.position, label: 'done/reply#1' });

  run.publish('late', 'task');
  run.delivery('dead-lettered', 'late', { reason: 'DEADLINE_PASSED' });
  run.endTask('late', 'TIMED_OUT');

  run.publish('unwanted', 'task');
  run.claim('unwanted');
  run.publish('unwanted/step', 'order', 'unwanted');
  const cause = run.append('message.cancelled', { id: 'unwanted' });
  run.facts.push({ type: 'cancelling', id: 'unwanted' }, { type: 'cancelled', id: 'unwanted' });
  run.delivery('cancelled', 'unwanted', { cause });
  run.delivery('cancelled', 'unwanted/step', { cause });
  run.endTask('unwanted', 'CANCELLED');

  run.publish('paid', 'payout');
  run.answer('paid', true);
  run.handle('paid');

  run.publish('unpaid', 'payout');
  run.answer('unpaid', false);
  run.delivery('dead-lettered', 'unpaid', { reason: 'DENIED' });

  for (const loop of ['chain', 'tree']) {
    run.publish(loop, loop);
    run.handle(loop, { [`${loop}/next`]: loop });
    run.append('run.exhausted', { id: loop });
    run.giveUp(`${loop}/next`, 'REJECTED');
  }
  return run;
}

test('a sound run has no finding, and its counts are right', async () => {
  const run = soundRun();

  expect(await run.findings()).toEqual({});
  expect((await check(TERMS, run.facts, () => run.log)).counts).toMatchObject({
    events: run.log.length,
    messages: 15,
    receipts: 11,
    acks: 5,
    outputs: 4,
    'tasks CANCELLED': 1,
    'runs stopped by their budget': 2,
  });
});

const PLANTS: Record<string, [what: string, plant: (run: Run) => unknown, words: string][]> = {
  positions: [
    ['a gap', (run) => run.log.push({ ...run.log[0]!, type: 'seal.recorded', position: 999 }), '999 follows'],
    ['a position that is taken twice', (run) => run.log.push({ ...run.log.at(-1)!, type: 'seal.recorded' }), 'follows'],
  ],
  receipts: [
    ['a lost message', (run) => run.blank('message.published', 'lone'), 'lone has a receipt, and is not in the log'],
    [
      'a message that has moved',
      (run) => (run.blank('message.published', 'lone'), run.admit('lone', 'note')),
      'its receipt says 1',
    ],
    ["another's payload", (run) => (run.entry('message.published', 'lone').label = 'other'), 'the log has other'],
  ],
  origins: [
    ['a message from nowhere', (run) => run.admit('ghost', 'note'), 'No client sent ghost'],
    ['a cancellation from nowhere', (run) => run.forget('cancelling', 'unwanted'), 'No client cancelled'],
    [
      'a no that became a yes',
      (run) => (run.entry('approval.answered', 'unpaid').data.approved = true),
      'No client approved',
    ],
    ['an ack of no message', (run) => run.delivery('acked', 'ghost'), 'about no message'],
  ],
  duplicates: [
    ['a message that is there twice', (run) => run.admit('lone', 'note', 'other'), 'lone is at 1, and again'],
    ['a resend under a new id', (run) => run.admit('lone-2', 'note', 'lone'), 'lone is at 1, and again'],
    ['the outputs of two attempts', (run) => run.admit('x', 'note', 'order/note#1', 'order'), 'order/note is at'],
  ],
  outputs: [['an output without its ack', (run) => run.blank('delivery.acked', 'order'), 'no ack of order has it']],
  deliveries: [
    ['a delivery that never began', (run) => run.publish('waiting', 'order'), 'it never began'],
    ['a delivery that is left open', (run) => run.blank('delivery.acked', 'paid'), 'did not end just once: claimed.'],
    ['a second ack', (run) => run.handle('paid', {}, 2), 'claimed acked claimed acked'],
    ['two leases at once', (run) => run.blank('delivery.failed', 'order'), 'claimed claimed'],
    ['an ack of a dead letter', (run) => run.handle('poison', {}, 2), 'dead-lettered claimed acked'],
    ['a reader left out', (run) => (run.entry('message.published', 'order').data.deliveries = []), 'has 0 deliveries'],
    [
      "a delivery that another run's cancellation ended",
      (run) => run.delivery('cancelled', 'poison', { cause: run.entry('message.cancelled', 'unwanted').position }),
      'no cancellation of it is on the record',
    ],
  ],
  claims: [
    ['a lost claim', (run) => run.blank('delivery.claimed', 'unwanted'), 'no such claim'],
    ['a changed payload', (run) => (run.entry('message.published', 'poison').label = 'other'), 'got poison as poison'],
  ],
  acks: [
    ['an ack that no handler gave', (run) => run.forget('returning', 'paid'), 'says of paid'],
    ['an ack without its output', (run) => run.blank('message.published', 'order/note'), 'says of order'],
    [
      'the output of an attempt that had lost its lease',
      (run) => (run.entry('message.published', 'order/note').label = 'order/note#1'),
      'says of order',
    ],
  ],
  tasks: [
    ['no end', (run) => run.blank('task.ended', 'late'), 'has 0 end states'],
    ['two ends', (run) => run.append('task.ended', { id: 'done', state: 'CANCELLED' }), 'has 2 end states'],
    ['an end without its cause', (run) => (run.entry('task.ended', 'late').data.state = 'FAILED'), 'says otherwise'],
    ['a requester left waiting', (run) => run.forget('task-ended', 'done'), 'never saw it end'],
    [
      'a requester who saw another end',
      (run) => run.facts.push({ type: 'task-ended', name: 'late', state: 'CANCELLED' }),
      'saw CANCELLED, and the log has TIMED_OUT',
    ],
    [
      'a requester who saw another reply',
      (run) => run.facts.push({ type: 'task-ended', name: 'done', state: 'COMPLETED', reply: 'done/reply#2' }),
      'saw COMPLETED with done/reply#2',
    ],
  ],
  approvals: [
    ['a delivery after a no', (run) => run.claim('unpaid'), 'unpaid was delivered'],
    [
      'a delivery before the yes',
      (run) => (run.publish('early', 'payout'), run.handle('early'), run.answer('early', true)),
      'early was delivered',
    ],
    ['two outcomes', (run) => run.answer('paid', true), 'does not have one answer'],
    [
      'a sender who saw another outcome',
      (run) => run.facts.push({ type: 'approval-ended', id: 'paid', state: 'DENIED' }),
      'saw DENIED, and the log has APPROVED',
    ],
  ],
  cancellations: [
    ['a lost cancellation', (run) => run.blank('message.cancelled', 'unwanted'), 'says so 0 times'],
    ['an output after it', (run) => run.publish('after', 'note', 'unwanted'), 'unwanted was cancelled at'],
    ['one further down', (run) => run.publish('after', 'note', 'unwanted/step'), 'unwanted was cancelled at'],
  ],
  budgets: [
    ['a hop too many', (run) => run.publish('far', 'note', 'chain/next'), 'hop 3 of a run that may have 2'],
    ['a message too many', (run) => run.publish('more', 'note', 'tree'), 'message 3 of a run that may have 2'],
  ],
};

describe.each(Object.entries(PLANTS))('the rule %s', (rule, plants) => {
  test.each(plants)('finds %s', async (_, plant, words) => {
    const run = soundRun();

    plant(run);

    expect((await run.findings())[rule]).toContainEqual(expect.stringContaining(words));
  });
});

test('a run in which nothing happened fails, and has nothing to plant a fault in', async () => {
  const findings = await new Run().findings();

  expect(Object.keys(findings)).toEqual(['coverage', 'planted loss', 'planted duplicate']);
  expect(findings.coverage).toEqual(
    expect.arrayContaining(
      ['tasks COMPLETED', 'tasks CANCELLED', 'approvals DENIED', 'runs stopped by their budget'].map(
        (what) => `The run had no ${what}.`,
      ),
    ),
  );
});

import { expect } from 'vitest';
import { connect, type KeyFile } from '#sdk';
import { Receiver } from '../inbox/receiver.js';
import { codeOf, contract, scene } from '../protocol/scene.js';
import {
  act,
  intercept,
  panelOf,
  refresh,
  rowsOf,
  settled,
  tabOf,
  testInChromium,
  textOf,
  violationsOn,
} from './browser.js';
import { office } from './office.js';

testInChromium(
  'a responder reads why a letter is dead, and redrives one, then a selection, then all that match',
  async () => {
    const { oncall, scorer, intake, fail } = await office();
    const ids: string[] = [];
    for (const key of ['c-1', 'c-2', 'c-3', 'c-4']) ids.push(await fail(key));
    await intake.send({ contract: 'claims.filed@1', to: 'nobody' });
    const page = await tabOf(oncall, '/inbox');
    const redriven = async () => (await scorer.claim({ max: 10 })).map(({ message }) => message.id);

    await page.getByRole('link', { name: 'Dead letter', exact: true }).first().click();
    await textOf(panelOf(page)).toMatch(
      /Attempt 1 by scorer nack .* answered 503\. Attempt 2 by scorer nack .* "claimId": "c-1"/,
    );
    await act(page, 'Redrive');
    await textOf(panelOf(page)).toContain('This no longer waits');
    expect(await redriven()).toEqual([ids[0]]);

    await page.getByRole('link', { name: 'Dead letters 4' }).click();
    for (const row of [0, 2]) await rowsOf(page, 'Dead letters').nth(row).getByRole('checkbox').check();
    await act(page, 'Redrive selected');
    await textOf(page.getByRole('status')).toContain('Redrove 2 dead letters.');
    expect(await redriven()).toEqual([ids[1], ids[3]]);

    await page.getByLabel('Cause').selectOption('attempts exhausted');
    await expect.poll(() => rowsOf(page, 'Dead letters').count()).toBe(1);
    await act(page, 'Redrive all that match');
    await textOf(page.getByRole('main')).toContain('No dead letter matches');
    expect(await redriven()).toEqual([ids[2]]);

    await page.getByLabel('Cause').selectOption('any');
    await page.getByLabel('Select all 1').check();
    await page.getByRole('button', { name: 'Redrive selected' }).click();
    await page.getByRole('dialog').getByRole('button', { name: 'Redrive selected' }).click();
    await textOf(page.getByRole('dialog').getByRole('alert')).toMatch(/no reader|nobody/i);
    await page.keyboard.press('Escape');
    await act(page, 'Discard selected', 'Sent to the wrong agent.');
    await textOf(page.getByRole('main')).toContain('No dead letters');

    const again = await fail('c-5');
    await refresh(page);
    await rowsOf(page, 'Dead letters').getByRole('checkbox').check();
    const resume = await intercept(page, 'DeadLetters');
    await act(page, 'Redrive selected');
    for (let attempt = 0; attempt < 2; attempt++) await scorer.nack((await scorer.take()).lease, 'Still 503.');
    resume();
    await textOf(rowsOf(page, 'Dead letters')).toContain('Still 503.');
    expect(await page.getByLabel(again.slice(-6)).isChecked()).toBe(false);

    await intake.publish(
      Array.from({ length: 50 }, () => intake.compose({ contract: 'claims.filed@1', to: 'nobody' })),
    );
    await refresh(page);
    await page.getByRole('link', { name: 'attempts exhausted' }).click();
    await panelOf(page).waitFor();
    await page.keyboard.press('Escape');
    await textOf(page.locator(':focus')).toBe('attempts exhausted');
    await page.keyboard.press('Enter');
    await panelOf(page).waitFor();
    await page.getByRole('link', { name: 'Later' }).click();
    await expect.poll(() => rowsOf(page, 'Dead letters').count()).toBe(1);
    expect(await panelOf(page).count()).toBe(0);
    await page.getByRole('link', { name: 'Oldest' }).click();
    await expect.poll(() => rowsOf(page, 'Dead letters').count()).toBe(50);
  },
);

testInChromium('an approver sees a payout with its lineage, and approves it with the keyboard alone', async () => {
  const { desk, payer, admin, decide } = await office();
  const page = await tabOf(desk, '/inbox');
  await textOf(page.getByRole('main')).toContain('Nothing waits for you');
  const tabTo = async (name: string) => {
    for (let presses = 0; presses < 20; presses++) {
      await page.keyboard.press('Tab');
      if ((await page.locator(':focus').allInnerTexts()).join() === name) return page.keyboard.press('Enter');
    }
    expect.fail(`Tab does not reach ${name}.`);
  };

  const { decided } = await decide('c-1', 900_000);
  await rowsOf(page, 'Items').waitFor();
  const showPayload = await intercept(page, 'ItemMessage');
  await tabTo('Approval');
  expect(await page.getByRole('button', { name: 'Approve' }).isDisabled()).toBe(true);
  showPayload();
  await textOf(panelOf(page)).toMatch(/large-payout: 1 approver of payments .* "amountCents": 900000/);
  await textOf(page.getByRole('list', { name: 'Lineage' })).toMatch(
    /^intake claims.filed@1 .* scorer claims.scored@1 .* decider claims.decided@1/,
  );
  expect(await payer.claim()).toEqual([]);
  await tabTo('Approve');
  await page.keyboard.type('The estimate matches.');
  await page.keyboard.press('Enter');

  await textOf(page.getByRole('status')).toContain('Approved.');
  const { lease, message } = await payer.take();
  expect(message.id).toBe(decided);
  const { answers } = await admin.ask(`{ approval(id: "${decided}") { answers { by reason } } }`);
  expect(answers).toEqual([{ by: 'desk', reason: 'The estimate matches.' }]);

  const charge = () =>
    payer.mutate('beginEffect', { lease, name: 'charge', class: 'write', input: 'A fee of 7 cents' }, '{ key }');
  expect(await codeOf(charge())).toBe('APPROVAL_PENDING');
  await refresh(page);
  await textOf(rowsOf(page, 'Items')).toContain('Approval payer');
  await page.getByRole('link', { name: 'Approval', exact: true }).click();
  await textOf(page.getByRole('group', { name: 'Effect' })).toContain('A fee of 7 cents');
  await act(page, 'Approve', 'That is the fee.');
  await charge();
});

testInChromium(
  'an unknown effect is resolved, a proposal is confirmed, and the warnings name their run and seam',
  async () => {
    const cast = await office();
    const key = await cast.loseAReceipt();
    const proposal = await cast.propose((await cast.decide('c-1', 100)).scored);
    const dear = await cast.overspend();
    await cast.neglect();
    const page = await tabOf(cast.admin, '/inbox');

    await page.getByRole('link', { name: 'Unknown effect', exact: true }).click();
    await page.getByRole('button', { name: 'It happened' }).click();
    await page.getByLabel('Reason').fill('The bank confirms it.');
    await page.getByLabel('Receipt').fill('{ transfer');
    await page.getByLabel('Reason').press('Enter');
    await textOf(page.getByRole('dialog').getByRole('alert')).toContain('The receipt is not JSON');
    await page.getByLabel('Receipt').fill('{ "transfer": 7 }');
    await page.getByLabel('Reason').press('Enter');
    await page.getByRole('dialog').waitFor({ state: 'hidden' });
    const [resolved] = await cast.admin.ask('{ events(types: ["effect.resolved"]) { data reason } }');
    expect(resolved).toMatchObject({ data: { key, happened: true }, reason: 'The bank confirms it.' });

    await page.getByRole('link', { name: 'Memory proposal', exact: true }).click();
    await textOf(panelOf(page)).toContain('"zone": "riverside"');
    await act(page, 'Confirm', 'It is on the map.');
    expect(await cast.admin.ask(`{ recordVersion(id: "${proposal}") { state } }`)).toEqual({ state: 'CURRENT' });

    await page.getByRole('link', { name: 'Ageing seams 1' }).click();
    await textOf(rowsOf(page, 'Ageing seams')).toMatch(/^intake → archive claims.note@1 1\d min 1 0/);
    await page.getByRole('link', { name: 'Near budget 1' }).click();
    await textOf(rowsOf(page, 'Runs near their budget')).toContain('tokens 900 of 1,000');
    await rowsOf(page, 'Runs near their budget').getByRole('link').first().click();
    await settled(page);
    expect(page.url()).toContain(dear);
  },
);

testInChromium('an effect did not happen, a proposal is rejected, and a failing webhook says what to do', async () => {
  const cast = await office();
  const { admin } = cast;
  const pager = await Receiver.add(connect({ url: admin.url, key: admin.key as KeyFile }), { name: 'pager' });
  pager.answer = (response) => response.writeHead(410).end();
  const key = await cast.loseAReceipt();
  const proposal = await cast.propose((await cast.decide('c-1', 100)).scored);
  const page = await tabOf(admin, '/inbox');

  await page.getByRole('link', { name: 'Unknown effect', exact: true }).click();
  await act(page, 'It did not happen', 'The bank has no trace of it.');
  expect(await admin.events('types: ["effect.resolved"]')).toMatchObject([{ data: { key, happened: false } }]);

  await page.getByRole('link', { name: 'Memory proposal', exact: true }).click();
  await act(page, 'Reject', 'It is on a hill.');
  expect(await admin.ask(`{ recordVersion(id: "${proposal}") { state } }`)).toEqual({ state: 'REJECTED' });

  await page.getByRole('link', { name: 'Failing webhook', exact: true }).click();
  await textOf(panelOf(page)).toMatch(/First error HTTP_410 .* spine webhooks remove pager/);
});

testInChromium('a dialog names what it acts on, does not outlast its view, and never loses a refusal', async () => {
  const { desk, admin, decide } = await office();
  const [first, second] = [await decide('c-1', 900_000), await decide('c-2', 600_000)];
  const page = await tabOf(desk, '/inbox');
  const open = (place: number) => page.getByRole('link', { name: 'Approval', exact: true }).nth(place).click();
  const stateOf = async ({ decided }: typeof first) =>
    (await admin.ask(`{ approval(id: "${decided}") { state } }`)).state;
  await open(1);
  await textOf(panelOf(page)).toContain('600000');
  await open(0);
  await textOf(panelOf(page)).toContain('900000');
  await page.getByRole('button', { name: 'Approve' }).click();
  await textOf(page.getByRole('dialog')).toContain(first.decided);

  await page.goBack();

  await page.getByRole('dialog').waitFor({ state: 'hidden' });
  await act(page, 'Deny', 'Not covered.');
  expect([await stateOf(first), await stateOf(second)]).toEqual(['PENDING', 'DENIED']);

  await expect.poll(() => rowsOf(page, 'Items').count()).toBe(1);
  await open(0);
  const dialog = page.getByRole('dialog');
  const answer = await intercept(page, 'Approve');
  await page.getByRole('button', { name: 'Approve' }).click();
  await dialog.getByLabel('Reason').fill('It matches.');
  await admin.mutate('deny', { id: first.decided, reason: 'A colleague was quicker.' }, '{ state }');
  await refresh(page);
  await textOf(panelOf(page)).toContain('This no longer waits');
  await dialog.getByRole('button', { name: 'Approve' }).click();
  await textOf(dialog).toContain('Working…');
  await page.keyboard.press('Escape');
  await dialog.waitFor({ state: 'hidden' });
  answer();
  await textOf(dialog.getByRole('alert')).toMatch(/denied/i);
  expect(await dialog.getByLabel('Reason').inputValue()).toBe('It matches.');
});

testInChromium(
  'the items of tasks show what it takes to decide: the question, the reason, and the reply at fault',
  async () => {
    const task = (ref: string, terms = {}) => contract(ref, { reply: 'answer@1', ...terms });
    const tasks = ['plain@1', 'hard@1', 'exam@1', 'relay@1'];
    const { admin, intake, asker, server, spare, helper, examiner, owner } = await scene({
      contracts: [
        contract('job@1'),
        contract('answer@1'),
        task('plain@1'),
        task('hard@1', { escalate: { team: 'help' } }),
        task('relay@1', { owner: 'legal', retry: { attempts: 1 } }),
        task('exam@1', { requireVerdict: true, evaluators: { teams: ['qa'] } }),
      ],
      agents: {
        intake: { sends: ['job@1'] },
        asker: { reads: ['job@1'], sends: tasks },
        server: { team: 'risk', reads: tasks },
        spare: { team: 'risk', reads: ['relay@1'] },
        critic: { team: 'qa' },
      },
      operators: {
        helper: { roles: ['responder'], teams: ['help'] },
        owner: { roles: ['responder'], teams: ['legal'] },
        examiner: { roles: ['approver'], teams: ['qa'] },
      },
    });
    const answer = async (replyTo: string) =>
      (await server.finish(await server.take(), { contract: 'answer@1', replyTo, payload: { answer: 42 } }))[0]!;
    const opened = async (operator: typeof admin, item: string) => {
      const page = await tabOf(operator, '/inbox');
      await page.getByRole('link', { name: item, exact: true }).click();
      return page;
    };

    const exam = await asker.send({ contract: 'exam@1', payload: { question: 'Six times seven?' } });
    expect(await examiner.message(exam)).toBeNull();
    await answer(exam);
    const judging = await opened(examiner, 'Reply to judge');
    await textOf(panelOf(judging)).toMatch(/Six times seven\?.*"answer": 42/);
    await settled(judging);
    expect(await violationsOn(judging)).toEqual([]);
    await act(judging, 'Pass', 'It is.');
    expect(await admin.ask(`{ task(id: "${exam}") { state } }`)).toEqual({ state: 'COMPLETED' });
    expect(await examiner.message(exam)).toBeNull();
    const retake = await asker.send({ contract: 'exam@1', payload: { question: 'Six times nine?' } });
    const wrong = await answer(retake);
    await judging.goto('/inbox');
    await judging.getByRole('link', { name: 'Reply to judge', exact: true }).click();
    await act(judging, 'Fail', 'It is not.');
    expect((await admin.message(wrong, 'verdicts { outcome }')).verdicts).toEqual([{ outcome: 'FAIL' }]);
    await judging.close();

    const hard = await asker.send({ contract: 'hard@1' });
    await server.mutate('decline', { lease: (await server.take()).lease, reason: 'This needs a lawyer.' });
    const helping = await opened(helper, 'Escalation');
    await textOf(panelOf(helping)).toMatch(/server gave this task up.*This needs a lawyer\./);
    await settled(helping);
    expect(await violationsOn(helping)).toEqual([]);
    await act(helping, 'Reassign', 'The lawyer has answered.');
    await answer(hard);
    const hopeless = await asker.send({ contract: 'hard@1' });
    await server.mutate('decline', { lease: (await server.take()).lease, reason: 'Nobody knows.' });
    await helping.goto('/inbox');
    await helping.getByRole('link', { name: 'Escalation', exact: true }).click();
    await act(helping, 'Cancel the task', 'Never mind.');
    expect(await admin.ask(`{ task(id: "${hopeless}") { state } }`)).toEqual({ state: 'CANCELLED' });
    await helping.close();

    const job = await intake.send({ contract: 'job@1' });
    const { lease } = await asker.take();
    await admin.mutate('retract', {
      id: await answer(await asker.send({ contract: 'plain@1', parents: [job] }, lease)),
      reason: 'Wrong.',
    });
    await codeOf(asker.mutate('beginEffect', { lease, name: 'pay' }, '{ key }'));
    const page = await opened(admin, 'Suspect delivery');
    await textOf(panelOf(page)).toMatch(/The reply server:\S+ retracted/);
    await settled(page);
    expect(await violationsOn(page)).toEqual([]);
    await act(page, 'Clear', 'It was right after all.');
    await textOf(panelOf(page)).toContain('This no longer waits');

    const relayed = await asker.send({ contract: 'relay@1' });
    await server.take();
    await admin.mutate('reassign', { id: relayed, to: 'spare', reason: 'It hangs.' });
    await spare.nack((await spare.take()).lease, 'No.', false);
    await refresh(page);
    await rowsOf(page, 'Items').filter({ hasText: 'relay@1' }).getByRole('link', { name: 'Dead letter' }).click();
    await textOf(panelOf(page)).toMatch(/It cannot be redriven\..* by server .* by spare nack/);
    expect(await page.getByRole('button', { name: 'Redrive' }).isDisabled()).toBe(true);

    // Its contract's owner has the item too, and cannot resolve it.
    const owning = await opened(owner, 'Dead letter');
    await textOf(panelOf(owning)).toContain("Left to A responder of the sender's or the reader's team");
    expect(await panelOf(owning).getByRole('button').count()).toBe(0);
  },
);

import { expect } from 'vitest';
import { codeOf, contract, scene } from '../protocol/scene.js';
import { act, panelOf, rowsOf, settled, tabOf, testInChromium, textOf } from './browser.js';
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
  await tabTo('Approval');
  await textOf(panelOf(page)).toMatch(/large-payout: 1 approver of payments .* "amountCents": 900000/);
  await textOf(page.getByRole('list', { name: 'Lineage' })).toMatch(
    /^intake claims.filed@1 .* scorer claims.scored@1 .* decider claims.decided@1/,
  );
  expect(await payer.claim()).toEqual([]);
  await tabTo('Approve');
  await page.keyboard.type('The estimate matches.');
  await page.keyboard.press('Enter');

  await textOf(page.getByRole('status')).toContain('Approved.');
  expect((await payer.take()).message.id).toBe(decided);
  const { answers } = await admin.ask(`{ approval(id: "${decided}") { answers { by reason } } }`);
  expect(answers).toEqual([{ by: 'desk', reason: 'The estimate matches.' }]);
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

testInChromium('a dialog names what it acts on, and does not outlast the view in which it was opened', async () => {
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
});

testInChromium(
  'the items of tasks show what it takes to decide: the question, the reason, and the reply at fault',
  async () => {
    const task = (ref: string, terms = {}) => contract(ref, { reply: 'answer@1', ...terms });
    const tasks = ['plain@1', 'hard@1', 'exam@1'];
    const { admin, intake, asker, server, helper, examiner } = await scene({
      contracts: [
        contract('job@1'),
        contract('answer@1'),
        task('plain@1'),
        task('hard@1', { escalate: { team: 'help' } }),
        task('exam@1', { requireVerdict: true, evaluators: { teams: ['qa'] } }),
      ],
      agents: {
        intake: { sends: ['job@1'] },
        asker: { reads: ['job@1'], sends: tasks },
        server: { team: 'risk', reads: tasks },
        critic: { team: 'qa' },
      },
      operators: {
        helper: { roles: ['responder'], teams: ['help'] },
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
    await act(judging, 'Pass', 'It is.');
    expect(await admin.ask(`{ task(id: "${exam}") { state } }`)).toEqual({ state: 'COMPLETED' });
    expect(await examiner.message(exam)).toBeNull();

    const hard = await asker.send({ contract: 'hard@1' });
    await server.mutate('decline', { lease: (await server.take()).lease, reason: 'This needs a lawyer.' });
    const helping = await opened(helper, 'Escalation');
    await textOf(panelOf(helping)).toMatch(/server gave this task up.*This needs a lawyer\./);
    await act(helping, 'Reassign', 'The lawyer has answered.');
    await answer(hard);

    const job = await intake.send({ contract: 'job@1' });
    const { lease } = await asker.take();
    await admin.mutate('retract', {
      id: await answer(await asker.send({ contract: 'plain@1', parents: [job] }, lease)),
      reason: 'Wrong.',
    });
    await codeOf(asker.mutate('beginEffect', { lease, name: 'pay' }, '{ key }'));
    const page = await opened(admin, 'Suspect delivery');
    await textOf(panelOf(page)).toMatch(/The reply server:\S+ retracted/);
    await act(page, 'Clear', 'It was right after all.');
    await textOf(panelOf(page)).toContain('This no longer waits');

    await asker.send({ contract: 'plain@1' });
    await server.nack((await server.take()).lease, 'No.', false);
    await page.getByRole('link', { name: 'Dead letter', exact: true }).click();
    await textOf(panelOf(page)).toContain('It cannot be redriven.');
    expect(await page.getByRole('button', { name: 'Redrive' }).isDisabled()).toBe(true);
  },
);

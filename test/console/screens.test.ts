import { expect } from 'vitest';
import { duration } from '../../apps/console/ui/format.js';
import { contract, scene } from '../protocol/scene.js';
import { judge } from '../verdicts/exam.js';
import { act, intercept, panelOf, refresh, rowsOf, settled, tabOf, testInChromium, textOf } from './browser.js';
import { office } from './office.js';

testInChromium(
  'an architect finds what depends on an agent, now and at a past moment, and folds the map by team',
  async () => {
    const { architect, admin, decide, fail } = await office();
    await decide('c-1', 100);
    await fail('c-2');
    const page = await tabOf(architect, '/map');
    const map = page.getByRole('group', { name: 'Map' });
    await textOf(rowsOf(page, 'Seams')).toMatch(
      /^intake → scorer claims.filed@1 2 .* 1 .*intake → archive claims.note@1 unused/,
    );
    expect(await map.locator('[data-line=dashed]').count()).toBe(1);
    await textOf(map).toContain('1 dead');

    await map.getByRole('link', { name: 'scorer' }).click();
    await textOf(panelOf(page)).toMatch(/Still to move: decider, intake\. 3 agents in 2 teams would break/);
    await textOf(rowsOf(page, 'Rely on what it sends')).toBe(
      'decider payments breaks payer payments, through decider breaks',
    );
    expect(page.url()).toMatch(/\/map\?agent=scorer$/);

    const { at } = (await admin.events('last: 1'))[0]!;
    await admin.apply({
      agents: [{ name: 'rival', team: 'risk', reads: ['claims.filed@1'], sends: ['claims.scored@1'] }],
    });
    await textOf(panelOf(page)).toContain('Nothing would break.');
    await textOf(map).toContain('rival');

    await page.goto(`/map?agent=scorer&at=${at}`);
    await textOf(panelOf(page)).toContain('3 agents in 2 teams would break');
    await textOf(map).not.toContain('rival');
    await page.getByLabel('Show').selectOption('teams');
    await textOf(map.getByRole('link')).toBe('intake 2 agents payments 2 agents risk 1 agent');
    await page.goBack();
    await textOf(panelOf(page)).toContain('Without scorer');

    const mend = await intercept(page, 'Backlog', 'UNAVAILABLE');
    await page.goto('/map');
    await textOf(page.getByRole('alert')).toContain('What is waiting could not be read.');
    mend();
    await page.getByRole('alert').waitFor({ state: 'hidden' });
    await intercept(page, 'PresentMap', 'FORBIDDEN');
    await refresh(page);
    await textOf(page.getByRole('alert')).toBe('It is FORBIDDEN.');
    expect(await map.count()).toBe(0);
  },
);

testInChromium(
  'a decision is found by its business key and followed to its source, which is then retracted',
  async () => {
    const { admin, desk, decide } = await office();
    const key = '007 %41&x=#+';
    const { decided, source } = await decide(key, 900_000, 'Water came through the roof.');
    await desk.mutate('approve', { id: decided, reason: 'It matches.' }, '{ state }');
    await judge(admin, decided, { outcome: 'PASS', reason: 'Within the cover.' });
    await decide('c-other', 100);
    const page = await tabOf(admin, '/runs');
    const lineage = page.getByRole('group', { name: 'Lineage' });

    await page.getByLabel('Business key').fill(key);
    await page.keyboard.press('Enter');
    await page.reload();
    await textOf(rowsOf(page, 'Runs')).toMatch(/^intake:\S+ 007 %41&x=#\+ claims.filed@1 3 0 [\w ]+$/);
    await rowsOf(page, 'Runs').getByRole('link').first().click();
    await lineage.getByRole('link', { name: 'decider' }).click();
    await textOf(panelOf(page)).toMatch(
      /Signed by decider key \S+ active Standing sound .*"amountCents": 900000 .* held for approval .* large-payout .* desk said yes .* verified admin outcome: pass/,
    );
    await page
      .getByRole('link', { name: /^decider → payer claims.decided@1, queued, waiting .*, approval / })
      .waitFor();
    await page.getByRole('link', { name: /^intake → scorer claims.filed@1, acked, waiting .*, working / }).waitFor();

    await lineage.getByRole('link', { name: 'intake' }).click();
    await textOf(panelOf(page)).toContain('"text": "Water came through the roof."');
    await lineage.getByRole('link', { name: 'outside read' }).click();
    await textOf(panelOf(page)).toContain('https://policies.example/p-1');
    expect(new URL(page.url()).searchParams.get('source')).toBe(source);

    await page.getByRole('button', { name: 'Retract' }).click();
    await textOf(page.getByRole('dialog')).toContain('It reaches 2 messages');
    await page.keyboard.press('Escape');
    await act(page, 'Retract', 'That was the wrong policy.');
    await textOf(lineage).toContain('decider · suspect');
    await page.keyboard.press('Escape');
    await lineage.getByRole('link', { name: 'decider' }).click();
    await textOf(panelOf(page)).toMatch(/Signed by decider .* Standing suspect/);
    await act(page, 'Retract', 'So the decision is wrong.');
    await textOf(lineage).toContain('decider · retracted');
    await act(page, 'Cancel the run', 'Start again.');
    await expect.poll(() => admin.statusOf(decided)).toMatchObject([{ state: 'CANCELLED' }]);
  },
);

testInChromium('a large map and a large run open on a neighbourhood, which moves with the selection', async () => {
  const links = Array.from({ length: 40 }, (_, number) => number);
  const { admin, fan } = await scene({
    contracts: [contract('leaf@1', { requireReader: false })],
    agents: { fan: { sends: ['leaf@1'] } },
  });
  await admin.apply({
    contracts: links.map((number) => contract(`link${number}@1`)),
    agents: links.map((number) => ({
      name: `a${number}`,
      team: 'chain',
      reads: [`link${number}@1`],
      sends: number < 39 ? [`link${number + 1}@1`] : [],
    })),
  });
  const page = await tabOf(admin, '/map');
  const map = page.getByRole('group', { name: 'Map' });
  await textOf(page.getByRole('main')).toContain('Showing 3 of 41 agents, around a1.');
  await map.getByRole('link', { name: 'a2' }).click();
  await page.getByLabel('Reach').selectOption('2 steps');
  await textOf(map.locator('strong')).toBe('a0 a1 a2 a3 a4');

  const root = await fan.send({ contract: 'leaf@1' });
  const leaves = await fan.publish(
    Array.from({ length: 120 }, () => fan.compose({ contract: 'leaf@1', parents: [root] })),
  );
  await page.goto(`/runs/${leaves.at(-1).id}`);
  await settled(page);
  const timeline = page.getByRole('group', { name: 'Timeline' });
  await timeline.locator('[aria-current]').waitFor();
  expect(await timeline.getByRole('link').count()).toBeLessThan(40);
  const nodes = page.getByRole('group', { name: 'Lineage' }).getByRole('link');
  expect(await nodes.count()).toBe(2);
  await nodes.first().click();
  await expect.poll(() => nodes.count()).toBe(20);
  await textOf(page.getByRole('main')).toContain('This is the neighbourhood of the selected message.');
});

testInChromium('the log is live until it is paused, filters and pages, and has a URL for each event', async () => {
  const { admin, intake } = await office();
  await intake.publish(Array.from({ length: 110 }, () => intake.compose({ contract: 'claims.note@1' })));
  const page = await tabOf(admin, '/log');
  const top = rowsOf(page, 'Events').first();
  await textOf(top).toContain('session.started');
  await textOf(page.locator('summary')).toContain(`Latest checkpoint: ${await admin.position()} events`);

  await page.clock.install();
  await page.getByRole('button', { name: 'Live' }).click();
  await admin.mutate('pause', { agent: 'payer', reason: 'An audit.' });
  let asked = 0;
  page.on('request', (request) => (asked += Number(request.postData()?.includes('query Head') ?? false)));
  await page.clock.runFor('00:30');
  expect([asked, await top.innerText()]).toEqual([0, expect.stringContaining('session.started')]);
  await page.getByRole('button', { name: 'Paused' }).click();
  await textOf(top).toContain('agent.paused');

  await top.getByRole('link').click();
  expect(page.url()).toMatch(new RegExp(`/log/${await admin.position()}$`));
  await page.reload();
  await textOf(panelOf(page)).toMatch(/Type agent.paused .* Reason An audit\./);

  await page.getByRole('link', { name: 'Close' }).click();
  await page.getByLabel('Type').selectOption('message.published');
  await textOf(top).toContain('message.published');
  await page.getByRole('link', { name: 'Earlier' }).click();
  await expect.poll(() => rowsOf(page, 'Events').count()).toBe(10);
  await page.getByLabel('Agent or operator').fill('payer');
  await page.keyboard.press('Enter');
  await textOf(page.getByRole('main')).toContain('No event matches');
});

testInChromium('contracts show their use and their changes, and an agent is paused and resumed', async () => {
  const { admin, intake, archive } = await office();
  await intake.send({ contract: 'claims.note@1' });
  const page = await tabOf(admin, '/contracts');

  await page.getByLabel('Name or owner').pressSequentially('NOTE');
  await textOf(rowsOf(page, 'Contracts')).toBe('claims.note 1 deprecated 2 intake intake archive');
  await page.getByRole('link', { name: 'claims.note' }).click();
  await textOf(rowsOf(page, 'Versions')).toMatch(
    /^claims.note@1 deprecated intake archive 1 1 .* claims.note@2 none archive as @1 0 0/,
  );
  await textOf(page.locator('ins')).toContain('+ "mood"');

  await page.getByRole('link', { name: 'archive' }).first().click();
  await textOf(rowsOf(page, 'Keys')).toContain(`${archive.key.kid} active`);
  await textOf(rowsOf(page, 'Access')).toContain('claims.note@2 read accepted version, through claims.note@1');
  await act(page, 'Pause', 'It misfiles.');
  await textOf(page.getByRole('main')).toContain('It is paused.');
  expect(await archive.claim()).toEqual([]);
  await act(page, 'Resume', 'It is mended.');
  expect((await archive.take()).message.sender).toBe('intake');
});

testInChromium(
  'the explorer completes from the schema, runs queries and subscriptions, and runs nothing by itself',
  async () => {
    const { admin, intake } = await office();
    const pause = 'mutation { pause(agent: "payer", reason: "A link.") }';
    const page = await tabOf(admin, `/explorer?query=${encodeURIComponent(pause)}`);
    const [editor, result] = [
      page.getByRole('textbox', { name: 'Operation' }),
      page.getByRole('group', { name: 'Result' }),
    ];
    await textOf(editor).toBe(pause);
    const retype = async (text: string) => {
      await editor.press('Control+a');
      await editor.press('Backspace');
      await page.keyboard.insertText(text);
    };

    await retype('{ agent(name: "payer") { ');
    await editor.pressSequentially('te');
    await page.getByRole('option', { name: /^team/ }).click();
    await editor.pressSequentially(' } pauses { agent } }');
    await editor.press('Control+Enter');
    await textOf(result).toBe('{ "data": { "agent": { "team": "payments" }, "pauses": [] } }');
    expect(new URL(page.url()).searchParams.get('query')).toContain('team');

    await retype('subscription ($types: [String!]) { events(types: $types) { actor } }');
    await page.getByRole('textbox', { name: 'Variables' }).fill('{ "types": ["message.published"] }');
    await page.getByRole('button', { name: 'Run' }).click();
    await intake.send({ contract: 'claims.note@1' });
    await textOf(result).toContain('"actor": "intake"');
    await page.getByRole('button', { name: 'Stop' }).click();
    await page.getByRole('button', { name: 'Run' }).waitFor();

    await intercept(page, 'Stuck');
    await retype('mutation Stuck { resume(agent: "payer", reason: "A test.") }');
    await page.getByRole('button', { name: 'Run' }).click();
    await page.getByRole('button', { name: 'Stop' }).click();
    await textOf(page.getByRole('main')).toContain('The hub may have carried out a mutation all the same.');

    await page.getByLabel('Find in it').fill('depends');
    await page.getByRole('link', { name: '[Dependent!]!' }).click();
    await textOf(page.getByRole('group', { name: 'Members of Dependent' })).toContain('standIns');

    await retype('{ me { name } }');
    await page.getByRole('button', { name: 'Run' }).click();
    await textOf(result).toContain('"name": "admin"');
    await page.goBack();
    await textOf(editor).toContain('mutation Stuck');
  },
);

testInChromium(
  'a team that joins a run midway finds it, sees its own part, and is offered only what it may do',
  async () => {
    const { admin, decide, payer, 'pay-lead': lead } = await office();
    await admin.apply({ contracts: [contract('claims.filed@1', { budget: { time: '1h' } })] });
    const { filed, scored, decided } = await decide('c-1', 100);
    await payer.finish(await payer.take());
    const page = await tabOf(lead, '/runs?key=c-1');

    await rowsOf(page, 'Runs').getByRole('link').first().click();
    await textOf(page.getByRole('group', { name: 'Timeline' }).locator('strong')).toBe(
      'scorer → decider decider → payer',
    );
    await settled(page);
    expect(page.url()).toContain(scored);
    expect(await page.locator('.actions button').allInnerTexts()).toEqual(['Pause', 'Cancel from here']);
    await textOf(panelOf(page)).toMatch(/Attempt 1 by decider acked .* allowed/);

    // Its time stopped with its last ack, however long ago that was.
    const [from, to] = [
      (await admin.message(filed, 'admittedAt')).admittedAt,
      (await admin.events('last: 1, types: ["delivery.acked"]'))[0]!.at,
    ];
    await textOf(page.locator('.meters')).toContain(`time ${duration(Date.parse(to) - Date.parse(from))} of 1 h`);
    await act(page, 'Pause', 'Look first.');
    expect(await admin.ask(`{ run(id: "${decided}") { paused } }`)).toEqual({ paused: true });

    await page.getByRole('group', { name: 'Lineage' }).getByRole('link', { name: 'intake' }).click();
    await textOf(panelOf(page)).toMatch(/you see only its header\. Id intake:/);
    expect(page.url()).toContain(`/runs/${scored}?source=${encodeURIComponent(filed)}`);
    await page.goto(`/runs/${decided}`);
    await panelOf(page).getByTitle(scored).click();
    await page.waitForURL(`**/runs/${scored}`);
    await panelOf(page).getByTitle(filed).click();
    await textOf(panelOf(page)).toContain('you see only its header');

    // Only the scorer's team may take this back, though the reader's may clear what it has made suspect.
    await admin.mutate('retract', { id: scored, reason: 'The wrong model.' });
    await intercept(page, 'RunHistory', 'LIMIT_EXCEEDED');
    await page.goto(`/runs/${decided}`);
    await textOf(panelOf(page).locator('.actions button')).toBe('Clear Retract Cancel from here');
    await textOf(panelOf(page)).toMatch(
      /Its key is in the run's history, which could not be read.* The decision is in/,
    );
    await panelOf(page).getByTitle(scored).click();
    await textOf(panelOf(page)).toContain('Standing retracted');
    await textOf(panelOf(page).locator('.actions button')).toBe('Cancel from here');
  },
);

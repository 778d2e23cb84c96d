import type { Spine } from '../harness/spine.js';
import { until } from '../harness/until.js';
import { contract, enter } from '../protocol/scene.js';
import { confirm, DIGEST, JOB, libraryEntries, NOTE, read, share, write } from '../records/library.js';
import { judge } from '../verdicts/exam.js';

/** Records, memory, retractions and verdicts, some of each left open. All erasable text says "marker". */
export async function recordHistory(spine: Spine) {
  const { admin, editor, ada, ben, desk } = await enter(spine, libraryEntries({ class: 'write' }));
  const [purpose, reason] = ['marker', 'marker'];
  const brief = await editor.send({
    contract: JOB,
    to: 'ada',
    references: { page: { uri: 'https://marker.test', digest: DIGEST } },
  });
  const job = await ada.take();
  const { lease } = job;
  const parts = [
    await ada.mutate('uploadPart', { text: '"mark' }),
    await ada.mutate('uploadPart', { text: 'er marker"' }),
  ];
  await ada.mutate('uploadPart', { text: 'marker' });
  await write(ada, 'marker in parts', undefined, { parts, purpose, lease });
  await write(ada, 'marker', 'marker', { kind: 'WORKING', confidence: 0.2, purpose, lease });
  await write(
    ada,
    'marker note',
    { failure: 'marker', cause: 'marker', fix: 'marker' },
    { kind: 'EPISODIC', confidence: 1, purpose, lease },
  );
  const propose = (name: string) => write(ada, name, 'marker', { kind: 'CANONICAL', confidence: 0.9, purpose, lease });
  await confirm(admin, (await propose('marker accepted')).id, reason);
  await ada.mutate('rejectProposal', { id: (await propose('marker rejected')).id, reason }, '{ id }');
  await confirm(ben, (await propose('marker open')).id, reason);

  await write(ben, 'marker outside any run', 'marker', { purpose });
  await share(ben, 'marker outside any run', { readers: { teams: ['news'] } }, reason);
  await read(desk, { name: 'marker outside any run' });
  await read(ada, { name: 'marker outside any run', lease });
  await ada.mutate('reportRead', { uri: 'https://marker.test', digest: DIGEST, reference: 'page', lease });
  const finding = await ada.send({ contract: NOTE, parents: [brief], confidence: 0.5 }, lease);
  await write(ben, 'marker outside any run', 'marker', { expect: 1, supersedes: reason, purpose });
  for (const id of [brief, finding]) await until(() => admin.mutate('clear', { id, reason }));
  await editor.mutate('retract', { id: brief, reason });
  await desk.mutate('dismissNotices', { positions: [(await desk.ask('{ notices { position } }'))[0].position] });

  const { setter, sitter } = await enter(spine, {
    contracts: [contract('exam@1', { reply: 'script@1', requireVerdict: true }), contract('script@1')],
    agents: { setter: { sends: ['exam@1'] }, sitter: { reads: ['exam@1'] } },
  });
  for (const outcome of ['PASS', 'FAIL', undefined]) {
    const replyTo = await setter.send({ contract: 'exam@1' });
    const [script] = await sitter.finish(await sitter.take(), { contract: 'script@1', replyTo });
    if (outcome) await judge(admin, script!, { outcome, reason });
  }
}

import { resolve } from 'node:path';
import { expect } from 'vitest';
import { z } from 'zod';
import { agent, contract } from '#sdk';
import { derivedUuid } from '../../libs/sdk/outbox.js';
import { adminsDesk } from '../cli/terminal.js';
import { runPeer, sharedHub } from '../harness/hub.js';
import { pythonEnv, runPython, testWithPython } from '../harness/python.js';
import { postgresUrl } from '../harness/scratch.js';

const sample = z.object({
  floats: z.array(z.number()),
  texts: z.array(z.string()),
  times: z.array(z.iso.datetime({ offset: true })),
});
const Echo = contract('echo', 1, {
  owner: 'ts',
  schema: sample,
  reply: contract('echoed', 1, { owner: 'ts', schema: sample }),
});
const Look = contract('look', 1, {
  owner: 'py',
  schema: sample,
  reply: contract('seen', 1, { owner: 'py', schema: z.object({ sample, reprs: z.array(z.string()) }) }),
});

const SENT = {
  floats: [0.1, 3, 1e21, 5e-324],
  texts: ['🔥', '\0', '\ud800'],
  times: ['2027-03-31T17:00:00Z', '2027-03-31T17:00:00.250000-03:00'],
};

testWithPython('floats, emoji, NUL and times cross both ways, also after the first of two hubs stops', async () => {
  const { spine, terminal } = await adminsDesk();
  const heard: { id: string; parents: readonly string[]; payload: unknown }[] = [];
  const typescript = agent('typescript', { team: 'ts' }).on(Echo, (payload, { message }) => {
    heard.push({ ...message, payload });
    return payload;
  });
  await spine.run(typescript);
  Object.assign(terminal.env, pythonEnv);
  terminal.write('json.py', 'raise SystemExit("A file in the working folder stood in for a library.")');
  await terminal.json('apply', resolve('test/python/echo.py'), '--keys', 'keys');
  await spine.admin.apply({ agents: [{ name: 'desk', team: 'ts', sends: ['look@1'] }] });
  const desk = agent('desk', { team: 'ts', sends: [Look], url: spine.hub.url, key: await spine.keyFor('desk') });
  // The embedded database takes only one hub.
  const first = postgresUrl ? await runPeer(await sharedHub()) : undefined;
  const python = runPython(['test/python/echo.py'], {
    SPINE_URL: [first?.url, spine.hub.url].filter(Boolean).join(','),
    SPINE_KEY: terminal.path('keys/python.key.json'),
  });

  const seen = await desk.request(Look, SENT);
  await first?.stop();

  expect(await desk.request(Look, SENT)).toEqual(seen);
  expect(seen.sample).toEqual(SENT);
  expect([seen.reprs.slice(0, 4), seen.reprs.slice(4, 7), seen.reprs.slice(7)]).toEqual([
    ['0.1', '3.0', '1e+21', '5e-324'],
    [String.raw`'\U0001f525'`, String.raw`'\x00'`, String.raw`'\ud800'`],
    ["'2027-03-31 17:00:00+00:00'", "'2027-03-31 17:00:00.250000-03:00'"],
  ]);
  expect(heard[0]!.payload).toEqual({
    floats: [0.1 + 0.2, 1, 1e15, 1e22, 1e-7, Number.MAX_VALUE],
    texts: ['👩‍👩‍👧', 'a\0b', '\udc00'],
    times: ['2027-03-31T17:00:00.123456+05:30'],
  });
  // So an agent that moves to the other language takes up its steps.
  expect(heard[0]!.id).toBe(`python:${derivedUuid(['step', heard[0]!.parents[0]!, 'echo 🔥\0'])}`);
  python.child.kill('SIGTERM');
  expect(await python.exited).toBe(0);
});

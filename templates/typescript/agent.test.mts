import assert from 'node:assert/strict';
import { test } from 'node:test';
import { startTestHub } from 'shared-spine/testing';
import { Request } from './contracts.mjs';
import { caller, worker } from './manifest.mjs';

// A real hub, on a database in memory.
const hub = await startTestHub();
await hub.add(worker, caller);

await test('it counts the words of a request', async () => {
  assert.deepEqual(await caller.request(Request, { text: 'hello there' }), { words: 2 });
});

await test('it declines a request with no words', async () => {
  await assert.rejects(caller.request(Request, { text: ' ' }), { state: 'DECLINED' });
});

await hub.stop();

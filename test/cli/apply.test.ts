import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { generateKeyFile, publicHalf } from '#protocol';
import { connect, readKeyFile } from '#sdk';
import { atEnd } from '../harness/scratch.js';
import { installPackages } from './claims.js';
import { adminsDesk, cells } from './terminal.js';

const MANIFEST = `contracts:
  - { name: claim, version: 1, owner: intake, schema: my schemas/claim.json, lease: 2 minutes }
agents:
  - { name: intake, team: intake, sends: [claim@1] }
  - name: scorer
    team: risk
    reads: [{ contract: claim@1, fields: [id] }]
`;
const SCHEMA = { type: 'object', properties: { id: { type: 'string' }, cents: { type: 'integer' } } };

async function deskWithManifest(manifest = MANIFEST) {
  const desk = await adminsDesk();
  desk.terminal.write('spine.yaml', manifest);
  desk.terminal.write('my schemas/claim.json', SCHEMA);
  return desk;
}

test.concurrent('apply prints its changes and warnings, and a second time changes nothing', async () => {
  const { terminal } = await deskWithManifest();

  expect(cells((await terminal.run('apply', 'spine.yaml')).stdout)).toEqual([
    ['CHANGE', 'KIND', 'NAME'],
    ['created', 'contract', 'claim@1'],
    ['created', 'agent', 'intake'],
    ['created', 'agent', 'scorer'],
    [expect.stringMatching(/^Warning: intake has no active key/)],
    [expect.stringMatching(/^Warning: scorer has no active key/)],
  ]);
  expect((await terminal.run('apply', '.')).stdout).toMatch(/^Nothing changed/);
  expect(cells((await terminal.run('contracts')).stdout)[1]).toEqual([
    'claim@1',
    'intake',
    '2m',
    '1h',
    '5',
    '1s',
    'required',
    'active',
  ]);
  expect(cells((await terminal.run('agents')).stdout).slice(1)).toEqual([
    ['intake', 'intake', '0', 'claim@1', '-', 'active'],
    ['scorer', 'risk', '0', '-', 'claim@1 (id)', 'active'],
  ]);
});

test.concurrent("the hub's faults have their places, and a refusal leaves no entry and no key file", async () => {
  const { spine, terminal } = await deskWithManifest();
  terminal.write('my schemas/claim.json', '{\n  "properties": {\n    "id": { "maximum": "5" }\n  }\n}');
  terminal.write('bank.yaml', 'agents:\n  - name: bank\n    team: pay\n    reads:\n      - payout@1\n');

  const { code, stderr } = await terminal.run('apply', 'spine.yaml', 'bank.yaml', '--keys', 'keys');

  expect(code).toBe(1);
  expect(stderr.split('\n')).toEqual([
    'MANIFEST_INVALID: Nothing was applied, because the manifest is wrong.',
    expect.stringContaining('  my schemas/claim.json:3:13: contract claim, schema/properties/id/maximum: '),
    '  bank.yaml:5:9: agent bank, reads/0: payout@1 is not registered, nor in this manifest',
    '',
  ]);
  expect(await spine.events('agent.registered')).toEqual([]);
  expect(readdirSync(terminal.path('keys'))).toEqual([]);
  expect(JSON.parse((await terminal.run('apply', 'bank.yaml', '--json')).stdout).error).toMatchObject({
    code: 'MANIFEST_INVALID',
    details: { issues: [{ file: 'bank.yaml', line: 5, column: 9, path: '/agents/0/reads/0' }] },
  });
});

test.concurrent('--keys makes a working key for each entry that has none, once', async () => {
  const own = JSON.stringify(publicHalf(generateKeyFile('desk')));
  const { spine, terminal } = await deskWithManifest(
    `${MANIFEST}operators: [{ name: desk, roles: [auditor], keys: [${own}] }, { name: ops, roles: [responder] }]`,
  );

  expect((await terminal.json('apply', 'spine.yaml', '--keys', 'keys')).warnings).toEqual([]);

  expect(readdirSync(terminal.path('keys'))).toEqual(['intake.key.json', 'ops.key.json', 'scorer.key.json']);
  const intake = connect({ url: spine.hub.url, key: terminal.path('keys/intake.key.json') });
  expect(await intake.publish('claim@1', { id: 'c' })).toMatchObject({ duplicate: false });
  expect(await terminal.json('apply', 'spine.yaml', '--keys', 'keys')).toMatchObject({ changes: [], keys: [] });
});

test.concurrent("--keys never overwrites another's file", async () => {
  const { terminal } = await deskWithManifest();
  const foreign = generateKeyFile('elsewhere/scorer');
  terminal.write('keys/scorer.key.json', foreign);

  expect(await terminal.run('apply', 'spine.yaml', '--keys', 'keys')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('holds a key of elsewhere/scorer, and a key file is never overwritten'),
  });
  expect(readdirSync(terminal.path('keys'))).toEqual(['scorer.key.json']);
  expect(JSON.parse(readFileSync(terminal.path('keys/scorer.key.json'), 'utf8'))).toEqual(foreign);
});

test.concurrent('when the answer is lost the key files stay, and the next run takes them up', async () => {
  const { spine, terminal } = await deskWithManifest();
  const proxy = createServer((request, response) => {
    void text(request).then(async (body) => {
      if (body.includes('mutation')) return response.destroy();
      const { method, url, headers } = request;
      const answer = await fetch(`${spine.hub.url}${url}`, {
        method,
        headers: { 'content-type': headers['content-type'] ?? '', authorization: headers.authorization ?? '' },
        ...(body && { body }),
      });
      return response.writeHead(answer.status).end(await answer.text());
    });
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  atEnd(() => proxy.close());
  const url = `http://127.0.0.1:${(proxy.address() as AddressInfo).port}`;

  expect(await terminal.run('apply', 'spine.yaml', '--keys', 'keys', '--url', url)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('The hub may have registered keys/intake.key.json, keys/scorer.key.json.'),
  });

  const kept = ['intake', 'scorer'].map((name) => readKeyFile(terminal.path(`keys/${name}.key.json`)).kid);
  const { keys } = await terminal.json('apply', 'spine.yaml', '--keys', 'keys');
  expect(keys).toMatchObject(kept.map((kid) => ({ kid, created: false })));
});

test.concurrent("an agent's own module is applied without running the agent", async () => {
  const { spine, terminal } = await adminsDesk();
  installPackages(terminal);
  terminal.write(
    'contracts.ts',
    `import { contract } from 'shared-spine/sdk';
     import { z } from 'zod';
     export const Claim = contract('claim', 1, { owner: 'intake', schema: z.object({ id: z.string() }) });
     export default { operators: [{ name: 'desk', roles: ['auditor'] }] };`,
  );
  terminal.write(
    'scorer.ts',
    `import { agent } from 'shared-spine/sdk';
     import { Claim } from './contracts.js';
     export const scorer = agent('scorer', { team: 'risk' }).on(Claim.pick('id'), (): void => {});
     console.log('starting');
     setInterval(() => {}, 1000);
     await scorer.run();`,
  );

  expect((await terminal.json('apply', 'contracts.ts', 'scorer.ts')).changes).toMatchObject([
    { name: 'claim@1' },
    { name: 'scorer' },
    { name: 'desk' },
  ]);
  expect(await spine.events('agent.registered')).toMatchObject([
    { data: { reads: [{ contract: 'claim@1', fields: ['id'] }] } },
  ]);
});

test.concurrent('a module that ends the process does not pass for applied', async () => {
  const { terminal } = await adminsDesk();
  terminal.write('script.mjs', 'process.exit(0);');

  expect(await terminal.run('apply', 'script.mjs')).toMatchObject({
    code: 1,
    stderr: 'script.mjs ended the process as it loaded, so nothing was applied.\n',
  });
});

test.concurrent('a schema that is too deep to send is refused by name', async () => {
  const { terminal } = await adminsDesk();
  terminal.write(
    'deep.mjs',
    `const schema = Array.from({ length: 20000 }).reduce((items) => ({ items }), {});
    export default { contracts: [{ name: 'deep', version: 1, owner: 'a', schema }] };`,
  );

  expect(await terminal.run('apply', 'deep.mjs')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('deep.mjs: the schema is nested more than 300 levels'),
  });
});

import { expect, test } from 'vitest';
import { adminsDesk, cells } from './terminal.js';

test('spine access says who may send and read what, and why', async () => {
  const { spine, terminal, as } = await adminsDesk();
  const schema = { type: 'object', properties: { '=id': { type: 'string' } } };
  const version = (name: string, number: number, more: object = {}) => ({
    name,
    version: number,
    owner: 'hr',
    schema,
    ...more,
  });
  await spine.admin.apply({
    contracts: [
      version('pay', 1, { readers: { teams: ['1e5'] } }),
      version('pay', 2),
      version('pay', 3, { schema: { type: 'array' } }),
      version('answer', 1, { owner: 'ads' }),
      version('ask', 1, { owner: 'ads', class: 'write', reply: 'answer@1' }),
    ],
    agents: [
      { name: '007', team: '1e5', allow: ['write'], sends: ['ask@1'], reads: [{ contract: 'pay@1', fields: ['=id'] }] },
      { name: 'helper', team: 'ads', reads: ['ask@1'] },
      { name: 'old', team: 'ads', sends: ['pay@1'], retired: true },
    ],
    operators: [{ name: 'desk', roles: ['auditor'], teams: ['hr'] }],
    groups: [{ name: '@all', roles: ['architect'] }],
    waivers: [{ reader: '007', contract: 'pay@3', until: '2999-01-01', reason: 'r' }],
  });

  const [asCsv, asTable, asJson] = await Promise.all([
    terminal.run('access', '--csv'),
    terminal.run('access'),
    terminal.json('access'),
  ]);

  expect(asCsv.stdout.trimEnd().split('\n')).toEqual([
    'principal,kind,team,action,contract,owner,restricted,class,allowances,fields,role,why,through,until',
    "'007,agent,'1e5,send,ask@1,ads,no,write,write,,,declared,,",
    `'007,agent,'1e5,read,answer@1,ads,no,read,write,"all fields",,"implied reply",ask@1,`,
    "'007,agent,'1e5,read,pay@1,hr,yes,read,write,'=id,,declared,,",
    `'007,agent,'1e5,read,pay@2,hr,no,read,write,'=id,,"accepted version",pay@1,`,
    "'007,agent,'1e5,read,pay@3,hr,no,read,write,'=id,,waiver,pay@1,'2999-01-01T00:00:00.000Z",
    'helper,agent,ads,read,ask@1,ads,no,write,,"all fields",,declared,,',
    'helper,agent,ads,send,answer@1,ads,no,read,,,,"implied reply",ask@1,',
    'admin,operator,"all teams",role,,,,,,,admin,declared,,',
    'desk,operator,hr,role,,,,,,,auditor,declared,,',
    `'@all,group,"all teams",role,,,,,,,architect,declared,,`,
  ]);
  expect(cells(asTable.stdout)).toContainEqual([
    '007',
    '1e5',
    'read',
    'pay@1 (restricted)',
    'hr',
    'read',
    'declared',
    'write',
    '=id',
  ]);
  expect(asJson[2]).toMatchObject({ principal: '007', action: 'READ', contract: 'pay@1', fields: ['=id'] });

  const { access } = await (await as('desk')).request<any>('{ access { principal contract } }');
  expect(access.map((entry: any) => entry.contract ?? entry.principal)).toEqual(['pay@1', 'pay@2', 'pay@3', 'desk']);
  await expect((await as('helper')).request('{ access { principal } }')).rejects.toMatchObject({ code: 'FORBIDDEN' });
});

import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT, type Terminal } from './terminal.js';

export const schemaWith = (amountField: string) => ({
  type: 'object',
  properties: { claimId: { type: 'string' }, [amountField]: { type: 'integer' } },
  required: ['claimId', amountField],
});

const intake = (sent: number) => `contracts:
  - { name: claim, version: 1, owner: intake, schema: schemas/1.json }
${sent === 2 ? '  - { name: claim, version: 2, owner: intake, schema: schemas/2.json }' : ''}
agents:
  - { name: extractor, team: intake, sends: [claim@${sent}] }
`;

/** A folder for each team. Of the three readers, archive alone does not read the amount. */
export function writeTeams(terminal: Terminal): void {
  terminal.write('teams/intake/spine.yaml', intake(1));
  terminal.write('teams/intake/schemas/1.json', schemaWith('amountCents'));
  terminal.write('teams/pay/spine.yaml', 'agents: [{ name: payer, team: pay, reads: [claim@1] }]');
  terminal.write(
    'teams/risk/spine.yaml',
    `agents:
      - { name: reader, team: risk, reads: [{ contract: claim@1, fields: [amountCents] }] }
      - { name: archive, team: risk, reads: [{ contract: claim@1, fields: [claimId] }] }`,
  );
}

export function renameTheAmount(terminal: Terminal): void {
  terminal.write('teams/intake/spine.yaml', intake(2));
  terminal.write('teams/intake/schemas/2.json', schemaWith('totalCents'));
}

/** Lets the terminal's modules import the SDK and zod. */
export function installPackages(terminal: Terminal): void {
  mkdirSync(terminal.path('node_modules'));
  symlinkSync(ROOT, terminal.path('node_modules/shared-spine'), 'junction');
  symlinkSync(join(ROOT, 'node_modules/zod'), terminal.path('node_modules/zod'), 'junction');
}

import type { Command } from 'commander';
import { nameSchema } from '#protocol';
import { matching } from '../arguments.js';
import { hubClient } from '../hub-client.js';
import { report } from '../report.js';
import { table } from '../table.js';

const LIST = `{
  invitations { name team state invitedBy expiresAt accessUntil sends reads quota { perMs messages tokens cost } kid }
}`;
const REVOKE = 'mutation ($name: String!) { revokeInvitation(name: $name) }';

type Invitation = Record<'name' | 'team' | 'state' | 'expiresAt' | 'accessUntil', string> & { kid: string | null };

export function invitations(program: Command): void {
  const parent = program
    .command('invitations')
    .summary("list and revoke partners' invitations")
    .description('Lists and revokes what spine invite made.');
  parent
    .command('list', { isDefault: true })
    .summary('list invitations')
    .description('Lists the latest invitation of each name, with the key that it enrolled.')
    .action(list);
  parent
    .command('revoke')
    .summary('end an unused invitation')
    .description('Makes the code of an unused invitation worthless.')
    .argument('<name>', 'the name that was invited', matching(nameSchema))
    .action(revoke);
}

async function list(_: object, command: Command): Promise<void> {
  const answer = await hubClient(command).request<{ invitations: Invitation[] }>(LIST);
  report(command, answer.invitations, (all) =>
    all.length === 0
      ? ['No partner has been invited.']
      : table(all, {
          name: ({ name }) => name,
          team: ({ team }) => team,
          state: ({ state }) => state.toLowerCase(),
          'valid until': ({ expiresAt }) => expiresAt,
          'access until': ({ accessUntil }) => accessUntil,
          key: ({ kid }) => kid,
        }),
  );
}

async function revoke(name: string, _: object, command: Command): Promise<void> {
  await hubClient(command).request(REVOKE, { name });
  report(command, { name, revoked: true }, () => [`The invitation of ${name} is revoked.`]);
}

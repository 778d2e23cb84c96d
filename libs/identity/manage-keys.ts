import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { EventLog } from '#log';
import { issuesOf, keyEntrySchema, quote, refusalWithIssues, SpineError, thumbprint } from '#protocol';
import { Access, type Caller } from './access.js';
import { type Key, keys } from './keys.js';
import { agents, operators } from './principals.js';
import { addKey, endKey, hasAdmin, NO_ADMIN_LEFT } from './registration.js';

export class AddKey extends Command<Key> {
  constructor(
    readonly caller: Caller,
    readonly principal: string,
    readonly jwk: unknown,
  ) {
    super();
  }
}

@CommandHandler(AddKey)
export class AddKeyHandler implements ICommandHandler<AddKey> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, principal, jwk }: AddKey): Promise<Key> {
    return this.log.submit(caller, {
      plan: (registry) => {
        requireAuthority(Access.of(caller, registry), principal, `No agent or operator is named ${quote(principal)}.`);
        const parsed = keyEntrySchema.omit({ status: true }).safeParse(jwk);
        if (!parsed.success) throw refusalWithIssues('BAD_REQUEST', '`jwk` is wrong', issuesOf(parsed.error));
        return {
          decide: (decision) => {
            const fault = addKey(decision, principal, parsed.data);
            if (fault) throw new SpineError('BAD_REQUEST', `This ${fault}.`);
            const key = decision.view.require(keys, { kid: thumbprint(parsed.data) });
            if (key.status === 'ACTIVE') return key;
            throw new SpineError('BAD_REQUEST', `This key is ${key.status.toLowerCase()} for good. Make a new one.`);
          },
        };
      },
    });
  }
}

export class EndKey extends Command<Key> {
  constructor(
    readonly caller: Caller,
    readonly kid: string,
    readonly as: 'retired' | 'revoked',
  ) {
    super();
  }
}

@CommandHandler(EndKey)
export class EndKeyHandler implements ICommandHandler<EndKey> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, kid, as }: EndKey): Promise<Key> {
    return this.log.submit(caller, {
      plan: (registry) => {
        const principal = registry.get(keys, { kid })?.principal ?? '';
        requireAuthority(Access.of(caller, registry), principal, `No agent or operator has the key ${quote(kid)}.`);
        return {
          decide: (decision) => {
            endKey(decision, decision.view.require(keys, { kid }), as);
            if (!hasAdmin(decision.view)) throw new SpineError('FORBIDDEN', `Ending this key ${NO_ADMIN_LEFT}.`);
            return decision.view.require(keys, { kid });
          },
        };
      },
    });
  }
}

function requireAuthority(access: Access, name: string, ifAbsent: string): void {
  access.require('register');
  const agent = access.registry.get(agents, { name });
  if (!agent && !access.registry.get(operators, { name })) throw new SpineError('NOT_FOUND', ifAbsent);
  access.requireTeam(agent?.team, name);
}

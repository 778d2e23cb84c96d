import { Command, CommandHandler, type ICommandHandler } from '@nestjs/cqrs';
import { Access, type Caller } from '#identity';
import { type Decision, EventLog } from '#log';
import { type Applied, type Change, type Issue, type Manifest, manifestInvalid, parseManifest } from '#protocol';
import { doubts, inconsistencies } from './consistency.js';
import { entriesOf, type Entry } from './entries.js';

export class Apply extends Command<Applied> {
  constructor(
    readonly caller: Caller,
    readonly manifest: unknown,
  ) {
    super();
  }
}

@CommandHandler(Apply)
export class ApplyHandler implements ICommandHandler<Apply> {
  constructor(private readonly log: EventLog) {}

  execute({ caller, manifest: input }: Apply): Promise<Applied> {
    return this.log.submit(caller, {
      plan: (registry) => {
        const access = Access.of(caller, registry);
        access.require('register');
        const manifest = parseManifest(input);
        const entries = entriesOf(manifest, registry);
        return { decide: (decision) => apply(manifest, entries, access, decision) };
      },
    });
  }
}

/** Registers every entry, and only then looks for faults, so that one refusal lists them all. It takes back the rest. */
function apply(manifest: Manifest, entries: readonly Entry[], access: Access, decision: Decision): Applied {
  const issues: Issue[] = [];
  const changes: Change[] = [];
  const seen = new Set<string>();
  for (const entry of entries) {
    const { kind, name, path } = entry;
    const before = decision.position;
    const repeated = seen.has(`${kind} ${name}`);
    seen.add(`${kind} ${name}`);
    const faults = repeated
      ? [{ path: '/name', message: `${name} is in this manifest twice` }]
      : entry.register(decision);
    issues.push(...faults.map((fault) => ({ ...fault, path: path + fault.path })));
    if (decision.position === before) continue;
    // Only a change needs authority, so a team's manifest may repeat the contracts of others that it reads.
    for (const team of entry.teams) access.requireTeam(team, `the ${kind} ${name}`);
    changes.push({ kind, name, action: entry.retired ? 'retired' : entry.isNew ? 'created' : 'updated' });
  }
  issues.push(...inconsistencies(manifest, decision.view));
  if (issues.length > 0) throw manifestInvalid(issues);

  const warnings = [...entries.flatMap((entry) => entry.warnings), ...doubts(manifest, decision.view)];
  return { position: String(decision.position), changes, warnings };
}

// Checks across entries. They look at the registry as it would be once the whole manifest is in.
import { conditionFaults, contracts, tasksAnsweredBy } from '#contracts';
import { agents, hasAdmin, NO_ADMIN_LEFT } from '#identity';
import type { Registry } from '#log';
import { type ContractEntry, contractName, contractRef, type Deprecation, type Issue, type Manifest } from '#protocol';

export function inconsistencies(manifest: Manifest, before: Registry, after: Registry): Issue[] {
  const badDeclarations = manifest.agents.flatMap(({ name, sends, reads, deprecated, retired }, index) => {
    if (retired) return [];
    const read = reads.map(({ contract }) => contract);
    return [
      ...checkRefs(sends, `/agents/${index}/sends`, after, manifest),
      ...checkRefs(read, `/agents/${index}/reads`, after, manifest),
      ...checkReplacement(deprecated, name, `/agents/${index}`, (other) => after.get(agents, { name: other })),
    ];
  });
  const badReplacements = manifest.contracts.flatMap((entry, index) =>
    entry.retired || entry.ifAbsent
      ? []
      : checkReplacement(entry.deprecated, contractRef(entry), `/contracts/${index}`, (ref) =>
          after.get(contracts, { ref }),
        ),
  );
  const badTasks = manifest.contracts.flatMap((entry, index) =>
    taskFaults(entry, before, after, manifest).map((fault) => ({ ...fault, path: `/contracts/${index}${fault.path}` })),
  );
  const lockedOut = hasAdmin(before) && !hasAdmin(after) ? [{ path: '/operators', message: NO_ADMIN_LEFT }] : [];
  return [...badReplacements, ...badTasks, ...badDeclarations, ...lockedOut];
}

function checkRefs(refs: readonly string[], path: string, after: Registry, manifest: Manifest): Issue[] {
  return refs.flatMap((ref, index) => {
    const message = refs.indexOf(ref) < index ? `names ${ref} a second time` : refFault(ref, after, manifest);
    return message ? { path: `${path}/${index}`, message } : [];
  });
}

function refFault(ref: string, after: Registry, manifest: Manifest): string | undefined {
  const contract = after.get(contracts, { ref });
  if (contract) return contract.retired ? `${ref} is retired` : undefined;
  // Its own entry was refused, and says why.
  if (manifest.contracts.some((entry) => contractRef(entry) === ref)) return undefined;
  const versions = after.rows(contracts).flatMap((other) => (other.name === contractName(ref) ? other.ref : []));
  return `${ref} is not registered${versions.length > 0 ? `. There is ${versions.join(', ')}` : ', nor in this manifest'}`;
}

function taskFaults(entry: ContractEntry, before: Registry, after: Registry, manifest: Manifest): Issue[] {
  const contract = after.get(contracts, { ref: contractRef(entry) });
  if (contract?.retired) {
    const message = `cannot be true while it is the reply of ${tasksAnsweredBy(after, contract.ref).join(', ')}`;
    return tasksAnsweredBy(after, contract.ref).length > 0 ? [{ path: '/retired', message }] : [];
  }
  if (!contract?.reply) return [];
  const reply = after.get(contracts, { ref: contract.reply });
  const message = reply?.reply
    ? `${reply.ref} is a task itself, so it cannot be a reply`
    : refFault(contract.reply, after, manifest);
  if (message) return [{ path: '/reply', message }];
  return reply && !before.get(contracts, contract) ? conditionFaults(after, contract) : [];
}

function checkReplacement(
  deprecation: Deprecation | undefined,
  subject: string,
  path: string,
  find: (name: string) => { retired: boolean } | undefined,
): Issue[] {
  const replacement = deprecation?.replacement;
  if (replacement === undefined || (replacement !== subject && find(replacement)?.retired === false)) return [];
  return [
    {
      path: `${path}/deprecated/replacement`,
      message: `${replacement} must be another that is registered and not retired`,
    },
  ];
}

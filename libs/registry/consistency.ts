// Checks across entries. They look at the registry as it would be once the whole manifest is in.
import { contracts } from '#contracts';
import { agents, hasAdmin, NO_ADMIN_LEFT } from '#identity';
import type { Registry } from '#log';
import { contractName, contractRef, type Deprecation, type Issue, type Manifest } from '#protocol';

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
  const lockedOut = hasAdmin(before) && !hasAdmin(after) ? [{ path: '/operators', message: NO_ADMIN_LEFT }] : [];
  return [...badReplacements, ...badDeclarations, ...lockedOut];
}

function checkRefs(refs: readonly string[], path: string, after: Registry, manifest: Manifest): Issue[] {
  return refs.flatMap((ref, index) => {
    const issue = (message: string): Issue => ({ path: `${path}/${index}`, message });
    if (refs.indexOf(ref) < index) return issue(`names ${ref} a second time`);
    const contract = after.get(contracts, { ref });
    if (contract) return contract.retired ? issue(`${ref} is retired`) : [];
    // Its own entry was refused, and says why.
    if (manifest.contracts.some((entry) => contractRef(entry) === ref)) return [];
    const versions = after.rows(contracts).flatMap((other) => (other.name === contractName(ref) ? other.ref : []));
    return issue(
      `${ref} is not registered${versions.length > 0 ? `. There is ${versions.join(', ')}` : ', nor in this manifest'}`,
    );
  });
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

// Checks across entries. They look at the registry as it would be once the whole manifest is in.
import { declaredFields } from '#compat';
import { contracts, termsOf } from '#contracts';
import { type Agent, agents, hasAdmin, keys, NO_ADMIN_LEFT } from '#identity';
import type { View } from '#log';
import { contractName, contractRef, type Issue, type Manifest, quote, thumbprint } from '#protocol';

export function inconsistencies(manifest: Manifest, view: View): Issue[] {
  const named = new Set(manifest.agents.map(({ name }) => name));
  // An agent that this manifest names is told about a retired contract in its own entry.
  const others = view.rows(agents).filter(({ name, retired }) => !retired && !named.has(name));
  const stillDeclared = manifest.contracts.flatMap((entry, index) => {
    const users = entry.retired ? others.filter((agent) => declares(agent, contractRef(entry))) : [];
    const message = `cannot be retired while ${users.map(({ name }) => name).join(', ')} still send or read it`;
    return users.length > 0 ? { path: `/contracts/${index}/retired`, message } : [];
  });

  const badDeclarations = manifest.agents.flatMap(({ sends, reads, retired }, index) => {
    if (retired) return [];
    const read = reads.map(({ contract }) => contract);
    return [
      ...checkRefs(sends, `/agents/${index}/sends`, view, manifest),
      ...checkRefs(read, `/agents/${index}/reads`, view, manifest),
    ];
  });
  const lockedOut = hasAdmin(view) ? [] : [{ path: '/operators', message: NO_ADMIN_LEFT }];
  return [...stillDeclared, ...badDeclarations, ...lockedOut];
}

function checkRefs(refs: readonly string[], path: string, view: View, manifest: Manifest): Issue[] {
  return refs.flatMap((ref, index) => {
    const issue = (message: string): Issue => ({ path: `${path}/${index}`, message });
    if (refs.indexOf(ref) < index) return issue(`names ${ref} a second time`);
    const contract = view.get(contracts, { ref });
    if (contract) return contract.retired ? issue(`${ref} is retired`) : [];
    // Its own entry was refused, and says why.
    if (manifest.contracts.some((entry) => contractRef(entry) === ref)) return [];
    const versions = view.rows(contracts).flatMap((other) => (other.name === contractName(ref) ? other.ref : []));
    return issue(
      `${ref} is not registered${versions.length > 0 ? `. There is ${versions.join(', ')}` : ', nor in this manifest'}`,
    );
  });
}

/** What is allowed, but is probably not what the writer of the manifest meant. */
export function doubts(manifest: Manifest, view: View): string[] {
  const live = view.rows(agents).filter(({ retired }) => !retired);
  const read = new Set(live.flatMap(({ reads }) => reads.map(({ contract }) => contract)));
  const keyed = new Set(view.rows(keys).flatMap(({ principal, status }) => (status === 'ACTIVE' ? principal : [])));

  const keyless = [...manifest.agents, ...manifest.operators]
    .filter(({ name, retired }) => !retired && !keyed.has(name))
    .map(({ name }) => `${name} has no active key, so it cannot connect. Make one with: spine keys add ${name}`);
  const ended = [...manifest.agents, ...manifest.operators].flatMap(({ name, keys: listed }) =>
    listed.flatMap((entry) => {
      const { kid, status } = view.require(keys, { kid: thumbprint(entry) });
      const stays = entry.status === 'active' && status !== 'ACTIVE';
      return stays ? `The key ${kid} of ${name} stays ${status.toLowerCase()}. Mark it so, or remove it.` : [];
    }),
  );
  const declared = manifest.agents.filter(({ retired }) => !retired);
  const unread = declared.flatMap(({ name, sends }) =>
    sends
      .filter((ref) => !read.has(ref) && termsOf(view.require(contracts, { ref })).requireReader)
      .map((ref) => `No agent reads ${ref}, so what ${name} sends under it becomes a dead letter.`),
  );
  const unwritten = declared.flatMap(({ name, reads }) =>
    reads.flatMap(({ contract, fields = [] }) => {
      const known = fields.length > 0 ? declaredFields(view.require(contracts, { ref: contract }).schema) : undefined;
      return fields
        .filter((field) => known?.includes(field) === false)
        .map((field) => `${name} reads the field ${quote(field)}, which ${contract} does not have.`);
    }),
  );
  return [...keyless, ...ended, ...unread, ...unwritten];
}

function declares({ sends, reads }: Agent, ref: string): boolean {
  return sends.includes(ref) || reads.some(({ contract }) => contract === ref);
}

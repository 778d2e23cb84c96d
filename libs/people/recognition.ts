import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { agents, groups, operators, people, personRecognised } from '#identity';
import { bodies, type Decision, erasable, parseBody } from '#log';
import { SpineError } from '#protocol';
import type { Identity } from './provider.js';

/** Only the issuer and the subject count. An email address can change hands, and some providers let anyone claim one. */
export function accountOf({ issuer, subject }: Identity): { name: string; account: string } {
  const account = createHash('sha256')
    .update(JSON.stringify([issuer, subject]))
    .digest('hex');
  return { name: `person-${account.slice(0, 24)}`, account };
}

/**
 * Records what is new about a person, and returns whether any of its groups has a role. One who has lost them all is
 * recorded too, which ends its other sessions' rights. A stranger with no role leaves no trace.
 */
export function recognise(decision: Decision, identity: Identity): boolean {
  const { view } = decision;
  const { issuer, email, displayName } = identity;
  const { name, account } = accountOf(identity);
  const known = view.get(people, { name });
  const operator = view.get(operators, { name });
  if (known ? known.account !== account : (operator ?? view.get(agents, { name }))) {
    throw new SpineError('FORBIDDEN', `The name ${name} belongs to another principal.`);
  }
  if (operator?.retired) throw new SpineError('FORBIDDEN', `${name} is retired. An admin can bring you back.`);

  // The log is permanent, and the groups that mean nothing here may say much about a person.
  const mapped = [...new Set(identity.groups)].filter((group) => view.get(groups, { name: group })).sort();
  const hasRole = mapped.some((group) => !view.require(groups, { name: group }).retired);
  const profile = { email, displayName };
  const changed = known
    ? !isDeepStrictEqual(known.groups, mapped) ||
      (hasRole && !isDeepStrictEqual(parseBody(view.get(bodies, { position: known.profile })), profile))
    : hasRole;
  if (changed) {
    const body = erasable(profile);
    decision.append(personRecognised, { name, issuer, account, groups: mapped, digest: body.digest }, body);
  }
  return hasRole;
}

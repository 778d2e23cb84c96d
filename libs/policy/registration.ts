// Rules as entries of a manifest.
import { isDeepStrictEqual } from 'node:util';
import { type Contract, contracts, sendersOf, termsOf } from '#contracts';
import type { Recorder, Registry, View } from '#log';
import {
  contractName,
  contractRef,
  HUB_PRINCIPAL,
  type Issue,
  type Manifest,
  type PolicyEntry,
  selects,
} from '#protocol';
import { RuleError } from '#rules';
import { ruleRegistered, ruleRetired } from './events.js';
import { compileFor, isTyped, type Rule, rules, versionIn } from './rules.js';

type Rows = Pick<View, 'get' | 'rows'>;

function versionsOf(view: Rows, selector: string): Contract[] {
  return view
    .rows(contracts)
    .filter(({ ref }) => selects(selector, ref))
    .sort((a, b) => b.version - a.version);
}

function ownerOfContract(view: Rows, selector: string | null | undefined): string | undefined {
  const [newest] = selector == null ? [] : versionsOf(view, selector);
  return newest && termsOf(newest).owner;
}

/**
 * The teams whose admin it takes to apply an entry. Undefined is an admin of all. So a team can set rules on its own
 * contracts, and cannot lift one that another team owns.
 */
export function teamsOfRule(before: Rows, manifest: Manifest, entry: PolicyEntry): (string | undefined)[] {
  const current = before.get(rules, entry);
  const held = current && !current.retired ? [current.owner ?? undefined] : [];
  if (entry.retired && current) return held;
  const declared = manifest.contracts.find((other) => entry.contract && selects(entry.contract, contractRef(other)));
  return [...held, ownerOfContract(before, entry.contract) ?? declared?.owner, ...(entry.owner ? [entry.owner] : [])];
}

/** Appends what the entry changes, and returns what is wrong with it, by pointers into the entry. */
export function registerRule(recorder: Recorder, entry: PolicyEntry): Issue[] {
  const { view } = recorder;
  const { name, contract = null, effect = null, when, then: outcome, approvers, expires: expiresMs } = entry;
  const current = view.get(rules, { name });
  const version = versionIn(view) + 1;
  if (entry.retired) {
    if (current?.retired === false) recorder.append(ruleRetired, { name, version });
    return [];
  }
  if (name.toLowerCase().startsWith(`${HUB_PRINCIPAL}.`))
    return [{ path: '/name', message: "is reserved for the hub's own rules" }];
  const twin = view.rows(rules).find((other) => other !== current && other.name.toLowerCase() === name.toLowerCase());
  if (twin) return [{ path: '/name', message: `differs only by case from the rule ${twin.name}` }];
  if (when === undefined || outcome === undefined)
    return [{ path: when === undefined ? '/when' : '/then', message: 'is required' }];
  if (contract !== null && versionsOf(view, contract).length === 0) {
    return [{ path: '/contract', message: `${contract} is not registered, nor in this manifest` }];
  }

  const owner = entry.owner ?? ownerOfContract(view, contract) ?? null;
  const rule = { name, owner, contract, effect, when, outcome, approvers, expiresMs };
  const unchanged = current && isDeepStrictEqual(current, { ...rule, version: current.version, retired: false });
  if (!unchanged) recorder.append(ruleRegistered, { ...rule, version });
  return [];
}

/** A rule that does not fit a version would deny all of it, so a new version is checked against the old rules too. */
export function ruleFaults(manifest: Manifest, before: Registry, after: Registry): Issue[] {
  return live(after).flatMap((rule) => {
    const index = manifest.policies.findIndex(({ name }) => name === rule.name);
    const versions = isTyped(rule)
      ? versionsOf(after, rule.contract ?? '').filter(({ retired }) => !retired)
      : [undefined];
    const isNew = (version: Contract | undefined): boolean =>
      version !== undefined && before.get(contracts, version)?.retired !== false;
    return versions
      .filter((version) => index >= 0 || isNew(version))
      .flatMap((version) => {
        const compiled = compileFor(rule, version);
        if (!(compiled instanceof RuleError)) return [];
        const fault = compiled.message.replace(/\.$/, '');
        if (index >= 0)
          return {
            path: `/policies/${index}/when`,
            message: version ? `does not fit ${version.ref}. ${fault}` : fault,
          };
        const entry = manifest.contracts.findIndex((one) => contractRef(one) === version?.ref);
        return {
          path: `/contracts/${entry}`,
          message: `does not fit the rule ${rule.name}, which must change with it. ${fault}`,
        };
      });
  });
}

/** A rule on one version is easily forgotten when the next comes. */
export function ruleDoubts(before: Registry, after: Registry): string[] {
  const unguarded = (registry: Registry): string[] =>
    live(registry).flatMap(({ name, contract }, _, all) =>
      versionsOf(registry, contractName(contract ?? ''))
        .filter(
          ({ ref }) =>
            sendersOf(registry, ref).length > 0 && !all.some((rule) => rule.contract && selects(rule.contract, ref)),
        )
        .map(({ ref }) => `The rule ${name} is for ${contract} only, and no rule is for ${ref}, which is sent too.`),
    );
  const known = unguarded(before);
  return unguarded(after).filter((warning) => !known.includes(warning));
}

function live(registry: Registry): Rule[] {
  return registry.rows(rules).filter(({ retired }) => !retired);
}

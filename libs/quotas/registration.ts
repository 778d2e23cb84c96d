import { isDeepStrictEqual } from 'node:util';
import { agents } from '#identity';
import type { Recorder } from '#log';
import type { Issue, QuotaEntry } from '#protocol';
import { MICROS } from '#runs';
import { quotaRetired, quotaSet } from './events.js';
import type { Quota } from './quota.js';
import { quotas } from './quotas.js';

/** Appends what an entry changes, and returns what is wrong with it. */
export function registerQuota(recorder: Recorder, entry: QuotaEntry): Issue[] {
  const { name, agent = null, team = null, owner = null, per: perMs, messages = null, tokens = null, cost } = entry;
  const current = recorder.view.get(quotas, { name });
  if (entry.retired) {
    if (current) recorder.append(quotaRetired, { name, agent: current.agent });
    return [];
  }

  if ((agent === null) === (team === null)) return [{ path: '', message: 'must name either an `agent` or a `team`' }];
  if ((messages ?? tokens ?? cost) === undefined)
    return [{ path: '', message: 'must limit at least one of `messages`, `tokens` and `cost`' }];
  if (perMs === undefined) return [{ path: '/per', message: 'is required' }];
  const costMicros = cost === undefined ? null : Math.round(cost * MICROS);
  const quota: Quota = { name, agent, team, owner, perMs, messages, tokens, costMicros };
  if (isDeepStrictEqual(current, quota)) return [];

  // A misspelt name would limit nobody, and nobody would notice.
  const subject = recorder.view.rows(agents).find((each) => each.name === agent || each.team === team);
  if (!subject) {
    return agent === null
      ? [{ path: '/team', message: `no agent is in the team ${team}` }]
      : [{ path: '/agent', message: `${agent} is not a registered agent` }];
  }
  if (owner !== null && owner !== subject.team)
    return [{ path: '/owner', message: `must be ${subject.team} or left out, since a team can limit only itself` }];
  recorder.append(quotaSet, quota);
  return [];
}

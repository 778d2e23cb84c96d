import type { ConnectOptions, KeyFile } from 'shared-spine/sdk';

/** What a client's process is told as it starts. */
export interface Briefing {
  urls: string[];
  keys: Record<string, KeyFile>;
  /** The file to write its history to. */
  history: string;
}

export function environmentWith(briefing: Briefing): NodeJS.ProcessEnv {
  return { CHAOS_BRIEFING: JSON.stringify(briefing) };
}

export function readBriefing(): Briefing {
  return JSON.parse(process.env.CHAOS_BRIEFING ?? '') as Briefing;
}

/** Calls are retried for longer than any fault lasts, so one that fails is a finding. */
export function optionsFor(principal: string, { urls, keys }: Briefing): ConnectOptions {
  return { url: urls, key: keys[principal], retryFor: '10m' };
}

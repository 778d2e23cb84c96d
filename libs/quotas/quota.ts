import type { z } from 'zod';
import type { Agent } from '#identity';
import type { quotaSet } from './events.js';

export type Quota = z.infer<typeof quotaSet.schema>;

export const SPENDING = ['tokens', 'costMicros'] as const;
export const MEASURES = ['messages', ...SPENDING] as const;
export type Measure = (typeof MEASURES)[number];
export type Amounts = Record<Measure, number>;

/** What has been used of a quota since its window opened. A window opens with the first use after the last one ended. */
export interface Window extends Amounts {
  quota: string;
  openedAtMs: number | null;
}

export function unopened(quota: string): Window {
  return { quota, openedAtMs: null, messages: 0, tokens: 0, costMicros: 0 };
}

export function covers({ agent, team }: Quota, { name, team: own }: Agent): boolean {
  return agent === name || team === own;
}

export function endOf({ perMs }: Quota, { openedAtMs }: Window): number | null {
  return openedAtMs === null ? null : openedAtMs + perMs;
}

export function windowAt(quota: Quota, stored: Window, nowMs: number): Window {
  return nowMs < (endOf(quota, stored) ?? 0) ? stored : unopened(quota.name);
}

export function charged(quota: Quota, stored: Window, amounts: Partial<Amounts>, nowMs: number): Window {
  const window = { ...windowAt(quota, stored, nowMs) };
  window.openedAtMs ??= nowMs;
  // No report, however large, can take a total past what a number holds exactly.
  for (const measure of MEASURES)
    window[measure] = Math.min(window[measure] + (amounts[measure] ?? 0), Number.MAX_SAFE_INTEGER);
  return window;
}

export interface UsedUp {
  quota: Quota;
  measure: Measure;
  untilMs: number;
}

export function usedUp(quota: Quota, stored: Window, among: readonly Measure[], nowMs: number): UsedUp | undefined {
  const window = windowAt(quota, stored, nowMs);
  const measure = among.find((each) => window[each] >= (quota[each] ?? Infinity));
  return measure && { quota, measure, untilMs: endOf(quota, window) ?? nowMs };
}

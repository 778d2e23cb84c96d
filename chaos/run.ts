import { join } from 'node:path';
import type { Leftovers } from '../bench/leftovers.js';
import { check, readExport } from './checker/index.js';
import { TERMS } from './clients/contracts.js';
import { readHistories } from './history.js';
import type { Report } from './report.js';
import { Audit } from './stage/audit.js';
import { setStage } from './stage/stage.js';
import { type Plan, Storm } from './stage/storm.js';

/** Runs the plan and judges what it left in the folder `evidence`. Progress goes to standard error. */
export async function run(plan: Plan, evidence: string, leftovers: Leftovers): Promise<Report> {
  const startMs = performance.now();
  const seconds = (): number => Math.round((performance.now() - startMs) / 1000);
  const tell = (text: string): void => console.error(`${String(seconds()).padStart(4)} s  ${text}`);

  tell(`Starting, with the seed ${plan.seed}`);
  const stage = await setStage(evidence, leftovers);
  const audit = new Audit(stage, leftovers);
  // From before the faults, as an auditor would hold it.
  const verifierKey = await audit.verifierKey();
  const { signal } = await leftovers.add(
    () => new AbortController(),
    (stopping) => stopping.abort(),
  );
  const storm = new Storm(plan, stage, ({ kind, target, messages }) =>
    tell(`${kind}: ${target}, at message ${messages}`),
  );
  const faults = await storm.run(signal);

  tell('Checking');
  const log = join(evidence, 'log.jsonl');
  await audit.exportTo(log);
  await Promise.all(stage.hubs.map((hub) => hub.process.stop()));
  const [{ counts, findings }, verifier, rebuild] = await Promise.all([
    check(TERMS, readHistories(stage.histories), () => readExport(log)),
    audit.verify(log, verifierKey),
    audit.rebuild(),
  ]);
  if (faults.length === 0) findings.coverage?.push('The run had no faults.');

  const all = { ...findings, verifier, rebuild };
  const passed = Object.values(all).every((breaches) => breaches.length === 0);
  return { passed, seed: plan.seed, seconds: seconds(), counts, faults, findings: all };
}

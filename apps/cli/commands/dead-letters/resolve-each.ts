import type { Command } from 'commander';
import { SpineError } from '#protocol';
import { EXIT } from '../../failure.js';
import { hubClient } from '../../hub-client.js';
import { printError } from '../../output.js';
import { report, wantsJson } from '../../report.js';
import { count } from '../../wording.js';

interface Resolution {
  /** Takes `$ids`, and answers for each. */
  mutation: string;
  variables: { ids: readonly string[]; reason?: string };
  /** What a dead letter is afterwards. */
  done: 'redriven' | 'discarded';
}

/** Each dead letter stands alone: the rest are resolved even if one is refused, and then the exit code is 1. */
export async function resolveEach(command: Command, { mutation, variables, done }: Resolution): Promise<void> {
  const ids = [...new Set(variables.ids)];
  const outcomes = await hubClient(command).requestEach(mutation, { ...variables, ids });
  const refused = outcomes.flatMap((outcome, index) =>
    outcome instanceof SpineError ? { id: ids[index], code: outcome.code, message: outcome.message } : [],
  );
  const resolved = ids.length - refused.length;
  report(command, { [done]: resolved, refused }, () => [`${count(resolved, 'dead letter')} ${done}.`]);
  if (!wantsJson(command)) printError(refused.map(({ code, message }) => `${code}: ${message}`));
  if (refused.length > 0) process.exitCode = EXIT.refused;
}

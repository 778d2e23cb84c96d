import { type Break, type Change, type Plan, SpineError } from '#protocol';
import { ItemisedRefusal } from '../failure.js';
import { screenWidth, wrap } from '../screen.js';
import { table } from '../table.js';
import { count, listed } from '../wording.js';
import { rolloutsOf } from './rollouts.js';

export function describePlan({ changes, warnings, breaks }: Plan): string[] {
  const width = screenWidth();
  return [
    ...(changes.length === 0 ? ['Nothing would change.'] : describeChanges(changes)),
    ...describeWarnings(warnings),
    '',
    ...(breaks.length === 0
      ? ['Nothing would break.']
      : [...describeBreaks(breaks, width), '', ...wrap('', `This has ${summaryOf(breaks)}`, width)]),
  ];
}

export function describeChanges(changes: readonly Change[]): string[] {
  return table(changes, { change: ({ action }) => action, kind: ({ kind }) => kind, name: ({ name }) => name });
}

export function describeWarnings(warnings: readonly string[]): string[] {
  return warnings.flatMap((warning) => wrap('Warning: ', warning, screenWidth()));
}

/** Lays a BREAKING_CHANGE out as a plan shows it. Any other error is returned as it is. */
export function withBreaksListed(error: unknown): unknown {
  if (!(error instanceof SpineError) || error.code !== 'BREAKING_CHANGE') return error;
  const breaks = error.details.breaks as Break[];
  const width = screenWidth(process.stderr) - ItemisedRefusal.INDENT.length;
  const lines = ['', ...describeBreaks(breaks, width), '', ...wrap('', `This has ${summaryOf(breaks)}`, width)];
  return new ItemisedRefusal(error.code, 'Nothing was applied, because it would break an agent.', error.details, lines);
}

function describeBreaks(all: readonly Break[], width: number): string[] {
  const paragraphs = rolloutsOf(all).flatMap(({ breaks, agents, steps }) => [
    ...breaks.map((one) => describeBreak(one, width)),
    [
      ...wrap('', `Rollout for ${listed(agents)}:`, width),
      ...steps.flatMap((step, index) => wrap(`  ${index + 1}. `, step, width)),
    ],
  ]);
  return paragraphs.flatMap((lines, index) => (index === 0 ? lines : ['', ...lines]));
}

function describeBreak({ agent, team, contract, message, field, witness, queued }: Break, width: number): string[] {
  const json = JSON.stringify(witness);
  // Null can be a witness, so it is the field that says whether there is one.
  const evidence = field === null ? [] : [`  Field:    ${field || '(the whole payload)'}`, `  Witness:  ${json}`];
  return [
    `Break: ${agent} (team ${team}), on ${contract}`,
    ...wrap('  Why:      ', message.replace(`, as in ${json}`, ''), width),
    ...evidence,
    // A check with no hub counts none, and must not say that the queue is empty.
    ...(queued > 0 ? [`  Queued:   ${count(queued, 'message')}`] : []),
  ];
}

function summaryOf(breaks: readonly Break[]): string {
  const remedy = breaks.some(({ kind }) => kind === 'SCHEMA')
    ? "have the reader's team record a waiver"
    : 'apply it with --override REASON';
  return `${count(breaks.length, 'break')}. Follow the rollout, or ${remedy}.`;
}

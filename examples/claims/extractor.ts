// Turns a claimant's own words into fields.
import { agent } from 'shared-spine/sdk';
import type { z } from 'zod';
import { Extracted, Submitted } from './contracts.js';

type Fields = Pick<z.infer<typeof Extracted.schema>, 'kind' | 'amountCents'>;

export const extractor = agent('extractor', { team: 'intake', sends: [Extracted], delegates: ['send:claims.*'] });

extractor.on(Submitted, ({ claimId, policyId, text }, ctx) => {
  // No type can vouch for a model's answer. `emit` checks it against the contract, and throws if it does not fit.
  const fields = JSON.parse(askModel(text)) as Fields;
  ctx.emit(Extracted, { claimId, policyId, ...fields });
});

await extractor.run();

/** Stands in for a language model. Like one, it answers null where the text names no amount. */
function askModel(text: string): string {
  const dollars = /\$(\d[\d,]*)/.exec(text)?.[1];
  return JSON.stringify({
    kind: /water|fire/.exec(text.toLowerCase())?.[0] ?? 'other',
    amountCents: dollars ? Number(dollars.replaceAll(',', '')) * 100 : null,
  });
}

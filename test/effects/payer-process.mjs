// A payer in a process of its own, which charges a bank and can be told to stall at one point.
import { agent, contract } from 'shared-spine/sdk';
import { z } from 'zod';

const [bank, keys, stallBefore] = process.argv.slice(2);
const Pay = contract('pay', 1, { owner: 'finance', schema: z.object({ cents: z.int() }) });

async function reach(point) {
  if (point !== stallBefore) return;
  console.log('stalled');
  await new Promise(() => {});
}

await agent('payer', { team: 'finance' })
  .on(Pay, async (payment, ctx) => {
    const receipt = await ctx.effect(
      'charge',
      async (key) => {
        const response = await fetch(bank, { method: 'POST', headers: { 'idempotency-key': key } });
        const charge = await response.json();
        await reach('receipt');
        return charge;
      },
      { idempotent: keys === 'honoured', input: payment },
    );
    await reach('ack');
    console.log(`paid with charge ${receipt.charge}`);
  })
  .run();

// A requester in a process of its own, for a test that kills it while it waits.
import { agent, contract } from 'shared-spine/sdk';
import { z } from 'zod';

const schema = z.object({ n: z.int() });
const Job = contract('job', 1, { owner: 'a', schema });
const Ask = contract('ask', 1, { owner: 'a', schema, reply: contract('answer', 1, { owner: 'a', schema }) });

await agent('lead', { team: 'a', sends: [Ask] })
  .on(Job, async (job, ctx) => {
    const { n } = await ctx.request('ask', Ask, job);
    console.log(`attempt ${ctx.attempt} got ${n}`);
  })
  .run();

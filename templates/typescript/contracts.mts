// What crosses between agents. Both sides import this file.
import { contract } from 'shared-spine/sdk';
import { z } from 'zod';

export const Reply = contract('my-agent.reply', 1, {
  owner: 'my-team',
  schema: z.object({ words: z.int() }),
});

export const Request = contract('my-agent.request', 1, {
  owner: 'my-team',
  schema: z.object({ text: z.string() }),
  reply: Reply,
});

// What an agent may do beyond declaring it, as it is written in manifests and messages.
import { z } from 'zod';

/** What an action does to the world. All but `read` need an allowance or an approval. */
export const CLASSES = ['read', 'write', 'delete', 'execute'] as const;
export type ActionClass = (typeof CLASSES)[number];

/** The mark of all that rests on input from outside. */
export const UNTRUSTED = 'untrusted';

/** In these patterns, a last `*` stands for any ending. */
export const actionPatternSchema = z
  .string()
  .max(256)
  .regex(
    /^(\*|send:([\w.-]+\*?|\*)|(effect|read|write):.+)$/,
    'must be send:CONTRACT, with no version, effect:NAME, read:RECORD or write:RECORD. It may end in *',
  );

export const allowanceSchema = z
  .string()
  .max(256)
  .regex(
    /^(write|delete|execute)(:.+)?$/,
    'must be write, delete or execute, or one with a name, such as write:claims.payout',
  );

/** What a sender hands on. A member that is left out stays as it was in the grant that the sender acts under. */
export const grantSchema = z.strictObject({
  subject: z.string().min(1).max(1024).optional(),
  actions: z.array(actionPatternSchema).max(64).optional(),
  data: z.array(z.string().min(1).max(1024)).max(64).optional(),
  until: z.iso.datetime({ offset: true }).optional(),
});
export type GrantInput = z.infer<typeof grantSchema>;

export interface AgentAuthority {
  /** The classes of action that it needs no approval for. */
  allow: string[];
  /** The actions that it may hand on in a grant, whether or not it may take them itself. */
  delegates: string[];
  /** Whether it takes input from outside, such as the web or mail. */
  untrusted: boolean;
  /** The names of the contracts whose messages from it lose the mark of untrusted input. */
  sanitises: string[];
}

export const NO_AUTHORITY: AgentAuthority = { allow: [], delegates: [], untrusted: false, sanitises: [] };

import { z } from 'zod';

export const DEFAULT_NAMESPACE = 'default';
/** The hub's own principal: the actor of what it does unasked, and the prefix of its contracts. */
export const HUB_PRINCIPAL = 'spine';

/** Where a hub serves the Model Context Protocol. */
export const MCP_PATH = '/mcp';

const NAME = '[A-Za-z0-9][A-Za-z0-9._-]{0,63}';
const UUID = '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}';

export const NAME_PATTERN = new RegExp(`^${NAME}$`);
export const UUID_PATTERN = new RegExp(`^${UUID}$`);
export const MESSAGE_ID_PATTERN = new RegExp(`^${NAME}:${UUID}$`);
const CONTRACT_REF_PATTERN = new RegExp(`^${NAME}@[1-9][0-9]{0,8}$`);
const CLIENT_ID_PATTERN = new RegExp(`^(?:(${NAME})/)?(${NAME})$`);

/** Names of this form are given by the hub to people who sign in, and nobody else may take one. */
export const PERSON_NAME_PATTERN = /^person-[0-9a-f]{24}$/;

export const nameSchema = z
  .string()
  .regex(NAME_PATTERN, 'must be 1 to 64 letters, digits, dots, dashes or underscores, starting with a letter or digit');
export const contractRefSchema = z.string().regex(CONTRACT_REF_PATTERN, 'must be name@version, such as claims.raw@1');
export const messageIdSchema = z.string().regex(MESSAGE_ID_PATTERN, "must be the sender's name, a colon and a UUID");

/** An object with names for keys. Zod's own record would drop the key `__proto__` in silence. */
export function byName<Value, Input>(
  value: z.ZodType<Value, Input>,
): z.ZodType<Record<string, Value>, Record<string, Input>> {
  const refuseProto = (given: Record<string, Input>, context: z.RefinementCtx): Record<string, Input> => {
    if (Object.hasOwn(given ?? {}, '__proto__'))
      context.addIssue({ code: 'custom', path: ['__proto__'], message: 'is not a name' });
    return given;
  };
  return z.preprocess(refuseProto, z.record(nameSchema, value));
}

export function contractRef({ name, version }: { name: string; version: number }): string {
  return `${name}@${version}`;
}

export function contractName(ref: string): string {
  const end = ref.indexOf('@');
  return end === -1 ? ref : ref.slice(0, end);
}

/** Whether `selector`, a contract's name with or without a version, covers the version `ref`. */
export function selects(selector: string, ref: string): boolean {
  return selector === ref || selector === contractName(ref);
}

export function senderOf(messageId: string): string {
  return messageId.slice(0, messageId.indexOf(':'));
}

export function clientId(namespace: string, name: string): string {
  return namespace === DEFAULT_NAMESPACE ? name : `${namespace}/${name}`;
}

export function parseClientId(id: string): { namespace: string; name: string } | undefined {
  const [, namespace = DEFAULT_NAMESPACE, name] = CLIENT_ID_PATTERN.exec(id) ?? [];
  return name === undefined ? undefined : { namespace, name };
}

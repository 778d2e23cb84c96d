import { hash } from 'node:crypto';

/**
 * A UUID of version 8, the same for every attempt and holder. It takes the message's id and not its position, which a
 * restore from a backup would give to another message.
 */
export function effectKey(origin: string, { id, slot }: { id: string; slot: string }, name: string): string {
  const bytes = hash('sha256', JSON.stringify(['spine effect', origin, id, slot, name]), 'buffer');
  bytes.writeUInt8((bytes.readUInt8(6) & 0x0f) | 0x80, 6);
  bytes.writeUInt8((bytes.readUInt8(8) & 0x3f) | 0x80, 8);
  return bytes.toString('hex', 0, 16).replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

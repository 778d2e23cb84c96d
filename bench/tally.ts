import { type Payload, payloadFor } from './payload.js';

/** Hands out messages and ticks each off as it is handled, so that no speed is reported for work that was not done. */
export class Tally {
  /** How many messages it has handed out. */
  issued = 0;
  private readonly outstanding = new Map<number, Payload>();
  private failure: Error | undefined;
  private onChange: (() => void) | undefined;

  issue(): Payload {
    const payload = payloadFor(this.issued++);
    this.outstanding.set(payload.serial, payload);
    return payload;
  }

  handle({ serial, text }: Payload): void {
    const sent = this.outstanding.get(serial);
    if (!sent) return this.fail(new Error(`Message ${serial} was handled twice, or never sent.`));
    if (sent.text !== text) return this.fail(new Error(`Message ${serial} arrived changed.`));
    this.outstanding.delete(serial);
    this.onChange?.();
  }

  fail(error: Error): void {
    this.failure ??= error;
    this.onChange?.();
  }

  /** Resolves as the last outstanding message is handled. Rejects on any failure so far, or after `patienceMs`. */
  allHandled(patienceMs: number): Promise<void> {
    return new Promise((resolve, reject) => {
      const giveUp = (): void =>
        this.fail(new Error(`${this.outstanding.size} of the messages never reached the handler.`));
      const timer = setTimeout(giveUp, patienceMs);
      this.onChange = () => {
        if (!this.failure && this.outstanding.size > 0) return;
        clearTimeout(timer);
        if (this.failure) reject(this.failure);
        else resolve();
      };
      this.onChange();
    });
  }
}

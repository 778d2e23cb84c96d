import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';

const POLICY = { coverCents: 2_000_000, earlierClaims: 1 };

/** The outside system that the scorer asks. Making it hang is how the demo catches the scorer mid-message. */
export class PolicyService {
  private onStalled: (() => void) | undefined;
  private readonly server = createServer((_request, response) => {
    if (this.onStalled) this.onStalled();
    else response.setHeader('content-type', 'application/json').end(JSON.stringify(POLICY));
  });

  /** Returns its URL. */
  async listen(): Promise<string> {
    await once(this.server.listen(0, '127.0.0.1'), 'listening');
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`;
  }

  /** Stops answering, and resolves once a caller is stuck. */
  stall(): Promise<void> {
    return new Promise((resolve) => (this.onStalled = resolve));
  }

  recover(): void {
    this.onStalled = undefined;
  }
}

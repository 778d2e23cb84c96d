import { agent, type Agent, type Client, type Contract, type KeyFile, manifestOf } from 'shared-spine/sdk';
import { generateKeyFile, publicHalf } from '#protocol';
import { RULE } from './policy-rule.js';

/** The agents of one hub, each with a key of its own. */
export class Roster {
  private readonly agents: Agent[] = [];
  private readonly keys = new Map<string, KeyFile>();

  constructor(
    private readonly url: string,
    private readonly onError: (error: Error) => void,
  ) {}

  declare(name: string, sends: Contract[]): Agent {
    const key = generateKeyFile(name);
    const declared = agent(name, { team: 'bench', sends, url: this.url, key, onError: this.onError });
    this.keys.set(name, key);
    this.agents.push(declared);
    return declared;
  }

  /** Applies them all, with their keys and the policy rule. Their handlers must have been added. */
  async register(admin: Client): Promise<void> {
    const manifest = manifestOf(...this.agents);
    const agents = manifest.agents?.map((entry) => {
      const key = this.keys.get(entry.name);
      return { ...entry, keys: key && [publicHalf(key)] };
    });
    await admin.apply({ ...manifest, agents, policies: [RULE] });
  }
}

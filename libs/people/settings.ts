import { Provider, type ProviderSettings } from './provider.js';

/** The hub provides one of these. */
export class SignInSettings {
  readonly provider: Provider | undefined;

  constructor(
    provider: ProviderSettings | undefined,
    readonly sessionLifetimeMs: number,
  ) {
    this.provider = provider && new Provider(provider);
  }
}

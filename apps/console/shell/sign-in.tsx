import type { ReactNode } from 'react';
import { useLocation } from 'wouter';
import { hasIdentityProvider } from '../api/session.js';
import { useReading } from '../api/use-hub.js';
import icon from '../icon.svg';
import { Loaded } from '../ui/states.js';
import { urlOf, useUrl } from './url.js';

/** The hub takes no longer path to return to. */
const MAX_RETURN_LENGTH = 1024;

/** The page for someone whom the hub does not know yet. */
export function Doorway({ children }: { children: ReactNode }): ReactNode {
  return (
    <main className="doorway">
      <title>Spine</title>
      <h1>
        <img src={icon} alt="" width={32} height={32} /> Spine
      </h1>
      {children}
    </main>
  );
}

export function SignIn(): ReactNode {
  const provider = useReading(['provider'], hasIdentityProvider, { isFixed: true });
  const [path] = useLocation();
  const url = useUrl();
  const here = url.with({ namespace: null });
  const atProvider = urlOf('auth/sign-in', {
    return_to: here.length > MAX_RETURN_LENGTH ? path : here,
    namespace: url.params.namespace,
  });
  return (
    <Doorway>
      <h2>Sign in</h2>
      <Loaded reading={provider}>
        {(hasProvider) => (
          <>
            {hasProvider && (
              <a className="button primary" href={atProvider}>
                Sign in with your organisation
              </a>
            )}
            <p>{hasProvider ? 'Or, with' : 'With'} an operator's key, run this and open the link that it prints:</p>
            <pre className="code">spine console</pre>
            <p className="quiet">
              The link works once, within five minutes. This tab carries on when you come back to it.
            </p>
          </>
        )}
      </Loaded>
    </Doorway>
  );
}

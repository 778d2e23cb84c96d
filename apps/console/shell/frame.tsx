import {
  Bot,
  Braces,
  FileCheck,
  Inbox,
  type LucideIcon,
  Pause,
  Play,
  Route,
  ScrollText,
  Waypoints,
} from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Link, useLocation } from 'wouter';
import { graphql } from '../api/graphql.js';
import { messageOf } from '../api/http.js';
import { signOut } from '../api/session.js';
import { cache, Live, useHub } from '../api/use-hub.js';
import icon from '../icon.svg';
import { Dialogs } from '../ui/action.js';
import { announce, Announcements } from '../ui/announcements.js';
import { focusScreen } from '../ui/screen.js';
import { Words } from '../ui/values.js';
import { applyTheme, chosenTheme, THEMES } from './theme.js';
import { useUrl } from './url.js';
import { type Me, useMay } from './viewer.js';

const PLACES: { path: string; name: string; Icon: LucideIcon; isForAll?: true }[] = [
  { path: '/inbox', name: 'Inbox', Icon: Inbox, isForAll: true },
  { path: '/map', name: 'Map', Icon: Waypoints },
  { path: '/runs', name: 'Runs', Icon: Route },
  { path: '/contracts', name: 'Contracts', Icon: FileCheck },
  { path: '/agents', name: 'Agents', Icon: Bot },
  { path: '/log', name: 'Log', Icon: ScrollText },
  { path: '/explorer', name: 'Explorer', Icon: Braces, isForAll: true },
];

const DELIVERY = graphql(`
  query Delivery {
    namespace {
      deliveryPaused
    }
  }
`);

export function Frame({ me, children }: { me: Me; children: ReactNode }): ReactNode {
  const [isLive, setLive] = useState(true);
  const toggle = (): void => {
    setLive(!isLive);
    // An answer that is on its way would otherwise move the screen once more.
    if (isLive) void cache.cancelQueries({ predicate: ({ state }) => state.data !== undefined });
    else void cache.invalidateQueries();
  };
  return (
    <Live value={isLive}>
      <div className="frame">
        <button className="skip" onClick={focusScreen}>
          Skip to the content
        </button>
        <header className="side">
          <div className="brand">
            <img src={icon} alt="" width={26} height={26} />
            <strong>Spine</strong>
            <span className="quiet" title="Namespace">
              {me.namespace}
            </span>
          </div>
          <Places />
          <button
            className="live"
            data-live={isLive}
            onClick={toggle}
            aria-label={isLive ? 'Live: pause' : 'Paused: resume'}
          >
            {isLive ? 'Live' : 'Paused'}
            {isLive ? <Pause size={14} /> : <Play size={14} />}
          </button>
          <Account me={me} />
        </header>
        <main>
          <NamespaceNotice me={me} />
          <RestoreNotice />
          <Dialogs>{children}</Dialogs>
        </main>
        <Announcements />
      </div>
    </Live>
  );
}

function Places(): ReactNode {
  const [here] = useLocation();
  const observes = useMay('observe');
  return (
    <nav aria-label="Screens">
      {PLACES.filter(({ isForAll }) => isForAll ?? observes).map(({ path, name, Icon }) => (
        <Link key={path} href={path} aria-current={here.startsWith(path) ? 'page' : undefined}>
          <Icon size={17} /> {name}
        </Link>
      ))}
    </nav>
  );
}

function Account({ me: { name, person, assignments } }: { me: Me }): ReactNode {
  const roles = assignments.map(({ role, teams }) => (teams ? `${role} of ${teams.join(', ')}` : role));
  return (
    <div className="account">
      <p>
        <bdi>{person?.displayName ?? person?.email ?? name}</bdi>
        <span className="quiet">{[...new Set(roles)].join('; ')}</span>
      </p>
      <select aria-label="Theme" defaultValue={chosenTheme()} onChange={({ target }) => applyTheme(target.value)}>
        {THEMES.map((theme) => (
          <option key={theme}>{theme}</option>
        ))}
      </select>
      <button onClick={() => void signOut().catch((error: unknown) => announce(messageOf(error)))}>Sign out</button>
    </div>
  );
}

function NamespaceNotice({ me }: { me: Me }): ReactNode {
  const { namespace = me.namespace } = useUrl().params;
  if (namespace === me.namespace) return null;
  return (
    <p className="notice" data-tone="warn" role="alert">
      <span>
        This link is for the namespace <Words>{namespace}</Words>, and what you see is of {me.namespace}. Sign out, and
        open the link again.
      </span>
    </p>
  );
}

function RestoreNotice(): ReactNode {
  if (!useHub(DELIVERY, {}).data?.namespace.deliveryPaused) return null;
  return (
    <p className="notice" data-tone="warn">
      All delivery is paused after a restore, until an admin runs <code>spine audit resume</code>.
    </p>
  );
}

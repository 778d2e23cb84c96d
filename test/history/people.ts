import { signOut } from '#sdk';
import type { Spine } from '../harness/spine.js';
import { account, sessionOf } from '../people/browser.js';

/** Groups, a person and its sessions. Its email and display name say "marker". */
export async function peopleHistory(spine: Spine) {
  const { admin, hub } = spine;
  await admin.apply({
    groups: [
      { name: 'Risk Admins', roles: ['admin'], teams: ['risk'] },
      { name: 'temps', roles: ['auditor'] },
    ],
  });
  const subject = account({ groups: ['Risk Admins', 'temps', 'marker'], email: 'marker@example.com', name: 'marker' });
  for (let round = 0; round < 2; round++) await signOut({ url: hub.url, session: await sessionOf(spine, subject) });
  await admin.apply({ groups: [{ name: 'temps', retired: true }] });
}

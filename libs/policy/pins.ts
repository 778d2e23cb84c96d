// One version of a business policy for a whole run. The first message to say which it applied decides.
import { type Need, on, type Projection, Table } from '#log';
import { type AdmitHook, messages } from '#messaging';
import { versionPinned } from './events.js';
import { BUILT_IN, denial } from './ruling.js';

export const pins = new Table<{ run: number; name: string; version: string }, 'run' | 'name'>({
  name: 'pins',
  kind: 'insert-only',
  key: ['run', 'name'],
  columns: { run: 'bigint', name: 'text', version: 'text' },
});

export const pinsProjection: Projection = {
  tables: [pins],
  reactions: [
    on(versionPinned, { evolve: (view, { data: { run, name, version } }) => view.put(pins, { run, name, version }) }),
  ],
};

export const keepPins: AdmitHook = {
  needs: ({ header: { applies, parents: [id] = [] } }) => {
    if (!applies || id === undefined) return [];
    return [messages.row({ id }, ({ run }): Need[] => Object.keys(applies).map((name) => pins.row({ run, name })))];
  },

  admitted: ({ header, message: { id, position, run }, registry }, _, decision) => {
    for (const [name, version] of Object.entries(header.applies ?? {})) {
      const pinned = position === run ? undefined : decision.view.get(pins, { run, name })?.version;
      if (pinned === undefined) {
        decision.append(versionPinned, { id, message: position, run, name, version });
      } else if (pinned !== version) {
        const message = `This run is pinned to version ${pinned} of ${name}, and this step applied ${version}.`;
        throw denial(registry, { rule: BUILT_IN.version, message });
      }
    }
  },
};

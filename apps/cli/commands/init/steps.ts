import { callerOf, keyFileOf, type Language, type Project } from './scaffold.js';

export interface Step {
  what: string;
  /** For a POSIX shell, in the project's folder. */
  commands: string[];
}

const COMMANDS: Record<Language, { install: string[]; test: string; apply: string; run: string }> = {
  typescript: {
    install: ['npm install zod', 'npm install --save-dev tsx @types/node'],
    test: 'node --import tsx --test agent.test.mts',
    apply: 'npx spine apply manifest.mts --keys keys',
    run: 'node --import tsx main.mts',
  },
  python: {
    install: ['python3 -m venv .venv', '.venv/bin/pip install -r requirements.txt'],
    test: '.venv/bin/python -m pytest',
    apply: 'npx spine apply manifest.py --keys keys',
    run: '.venv/bin/python main.py',
  },
};

export function nextSteps({ name, language }: Project): Step[] {
  const { install, test, apply, run } = COMMANDS[language];
  const ask = `npx spine publish ${name}.request@1 '{"text":"hello there"}' --key ${keyFileOf(callerOf(name))} --wait`;
  return [
    { what: 'Install what it needs.', commands: install },
    { what: 'Run its test, which starts a hub of its own.', commands: [test] },
    { what: 'Start a hub, and leave it running.', commands: ['npx spine serve'] },
    {
      what: 'In a second terminal, register the agent and leave it running.',
      commands: [apply, `SPINE_KEY=${keyFileOf(name)} ${run}`],
    },
    { what: 'In a third, send it a request. This prints the reply.', commands: [ask] },
  ];
}

import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';
import { causeOf } from '#protocol';
import { type Document, DocumentError } from '../documents/index.js';

/** For a file in a copy of an earlier commit, whose imports must come from that copy too. */
export interface Trees {
  workTree: string;
  copy: string;
}

interface Answer {
  manifest?: unknown;
  fault?: string;
  line?: number | null;
  /** What keeps this Python from running the SDK. */
  lacks?: string;
  python?: string;
}

// Any Python can parse this. It drops the working folder from the path, where a `json.py` would break the SDK.
const LOADER = `
import sys
sys.path[:] = [entry for entry in sys.path if entry]
import json
try:
    if sys.version_info < (3, 11):
        raise ImportError("it is version %d.%d, and the SDK needs 3.11 or later" % sys.version_info[:2])
    from shared_spine._declarations import main
except ImportError as error:
    print(json.dumps({"lacks": str(error), "python": sys.executable}))
else:
    main(*sys.argv[1:])
`;

export function isPython(file: string): boolean {
  return /\.py$/i.test(file);
}

/** Runs a Python file in a process of its own, and returns the manifest of the agents and contracts that it declares. */
export function readPythonModule(file: string, trees?: Trees): Document {
  const { manifest, fault, line, lacks, python } = load(file, trees);
  if (lacks !== undefined) {
    const root = dirname(createRequire(import.meta.url).resolve('shared-spine/package.json'));
    const advice = `Set SPINE_PYTHON to a Python that has it, or run: pip install ${join(root, 'libs/sdk-python')}`;
    throw new DocumentError({ file }, `${python} cannot load the Python SDK (${lacks}). ${advice}`);
  }
  if (fault !== undefined) {
    throw new DocumentError({ file, ...(line && { line }) }, fault.replace(/\s+/g, ' ').replace(/[. ]+$/, ''));
  }
  return { value: manifest, placeOf: () => ({ file }) };
}

function load(file: string, trees: Trees | undefined): Answer {
  const python = findPython();
  const args = ['-c', LOADER, resolve(file), ...(trees ? [trees.workTree, trees.copy] : [])];
  const { stdout, status, signal, error } = spawnSync(python, args, {
    stdio: ['ignore', 'pipe', 'inherit'],
    encoding: 'utf8',
    maxBuffer: Infinity,
  });
  if (error) {
    const advice = 'Install Python 3.11 or later, or set SPINE_PYTHON to one';
    throw new DocumentError({ file }, `${python} could not be run to read it (${causeOf(error)}). ${advice}`);
  }
  try {
    // A wrapper or a site's own start-up may have printed something first.
    return JSON.parse(stdout.trimEnd().split('\n').at(-1) ?? '') as Answer;
  } catch {
    throw new DocumentError({ file }, `${python} ended with ${signal ?? `status ${status}`} as it loaded the file`);
  }
}

/** An environment that is active leads the PATH. */
function findPython(): string {
  const { SPINE_PYTHON, VIRTUAL_ENV } = process.env;
  if (SPINE_PYTHON) return SPINE_PYTHON;
  const [inProject, onPath] =
    process.platform === 'win32' ? ['.venv/Scripts/python.exe', 'python'] : ['.venv/bin/python', 'python3'];
  return !VIRTUAL_ENV && existsSync(inProject) ? resolve(inProject) : onPath;
}

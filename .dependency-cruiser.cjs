// Top to bottom. A folder may import only from the rows below its own, and only through their index.ts.
const LAYERS = [
  ['apps/cli', 'apps/testing', 'apps/console'],
  ['apps/hub'],
  ['libs/a2a', 'libs/mcp'],
  ['libs/gateway'],
  ['libs/partners'],
  ['libs/registry', 'libs/erasure', 'libs/evaluation'],
  ['libs/lineage', 'libs/audit', 'libs/metrics', 'libs/tracing'],
  ['libs/retraction', 'libs/verdicts'],
  ['libs/effects', 'libs/waits', 'libs/records'],
  ['libs/quotas', 'libs/tasks', 'libs/policy'],
  ['libs/runs'],
  ['libs/messaging'],
  ['libs/inbox'],
  ['libs/contracts', 'libs/people'],
  ['libs/identity'],
  ['libs/log'],
  ['libs/database'],
  ['libs/sdk', 'libs/otlp', 'libs/gen', 'libs/rules', 'libs/verifier'],
  ['libs/protocol', 'libs/compat'],
];

const folders = (/** @type {string[]} */ names) => `^(${names.join('|')})/`;
const OWN_CODE = '^(apps|libs)/';

module.exports = {
  forbidden: [
    ...LAYERS.flatMap((row, depth) =>
      row.map((folder) => ({
        name: 'imports-point-down',
        severity: 'error',
        from: { path: folders([folder]) },
        to: { path: OWN_CODE, pathNot: folders([folder, ...LAYERS.slice(depth + 1).flat()]) },
      })),
    ),
    {
      name: 'every-folder-has-a-layer',
      severity: 'error',
      from: {},
      to: { path: OWN_CODE, pathNot: folders(LAYERS.flat()) },
    },
    {
      name: 'only-through-the-index',
      severity: 'error',
      from: { path: '^((?:apps|libs)/[^/]+)/' },
      to: { path: OWN_CODE, pathNot: ['^$1/', '^(apps|libs)/[^/]+/index\\.ts$'] },
    },
    {
      name: 'the-sdk-needs-only-the-protocol',
      severity: 'error',
      from: { path: '^libs/sdk/' },
      to: { path: [OWN_CODE, 'node_modules/(@nestjs|kysely|pg)/'], pathNot: folders(['libs/sdk', 'libs/protocol']) },
    },
    {
      name: 'only-the-export-loads-more-of-opentelemetry-than-its-api',
      severity: 'error',
      from: { path: OWN_CODE, pathNot: '^libs/otlp/export\\.ts$' },
      to: { path: 'node_modules/@opentelemetry/(?!api/)' },
    },
    {
      name: 'the-cli-reaches-a-hub-through-the-sdk',
      severity: 'error',
      from: { path: '^apps/cli/' },
      to: {
        path: '^libs/',
        pathNot: folders(['libs/sdk', 'libs/otlp', 'libs/gen', 'libs/verifier', 'libs/protocol', 'libs/compat']),
      },
    },
    {
      name: 'the-console-has-only-the-public-api',
      severity: 'error',
      from: { path: '^apps/console/' },
      to: { path: OWN_CODE, pathNot: '^apps/console/' },
    },
    {
      name: 'the-pure-folders-do-no-io',
      severity: 'error',
      from: { path: folders(['libs/protocol', 'libs/compat', 'libs/gen', 'libs/rules', 'libs/verifier']) },
      to: { dependencyTypes: ['core'], pathNot: '^(node:)?(crypto|util)$' },
    },
    {
      name: 'examples-use-the-public-entry-points',
      severity: 'error',
      from: { path: '^examples/' },
      to: { path: OWN_CODE, pathNot: ['/public\\.ts$', '^apps/testing/index\\.ts$'] },
    },
    {
      name: 'chaos-clients-use-the-public-sdk',
      severity: 'error',
      from: { path: '^chaos/clients/' },
      to: { path: OWN_CODE, pathNot: '^libs/sdk/public\\.ts$' },
    },
    {
      name: 'the-chaos-checker-stands-alone',
      severity: 'error',
      from: { path: '^chaos/(checker/|history\\.ts$)' },
      to: { dependencyTypesNot: ['core'], pathNot: '^chaos/(checker/|history\\.ts$)' },
    },
    {
      name: 'no-development-dependency-ships',
      severity: 'error',
      // The console's are bundled into it.
      from: { path: OWN_CODE, pathNot: '^apps/console/' },
      to: { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
    { name: 'every-import-resolves', severity: 'error', from: {}, to: { couldNotResolve: true } },
  ],
  options: {
    exclude: '\\.(test|fixture)\\.ts$',
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['spine-source', 'import', 'node', 'default'],
    },
  },
};

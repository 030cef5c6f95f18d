// A layer imports only from itself and the layers listed before it.
const portable = [
  'base',
  'text',
  'lattice',
  'metrics',
  'align',
  'lm',
  'neural',
  'restore',
  'rules',
  'forest',
  'search',
  'rerank',
  'tune',
  'check',
  'memory',
  'model',
  'translate',
  'documents',
  'report',
];
const layers = [
  ...portable,
  'io',
  'store',
  'formats',
  'jobs',
  'train',
  'batch',
  'experiment',
  'entries',
  'server',
  'cli',
];
const within = (names) => `^src/(${names.join('|')})/`;

module.exports = {
  forbidden: [
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
    {
      name: 'portable-layers-run-in-a-browser',
      severity: 'error',
      from: { path: within(portable) },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'documents-know-nothing-of-translating',
      severity: 'error',
      from: { path: within(['documents']) },
      to: { path: within(['translate']) },
    },
    ...layers.slice(0, -1).map((layer, index) => ({
      name: `${layer}-imports-earlier-layers`,
      severity: 'error',
      from: { path: within([layer]) },
      to: { path: within(layers.slice(index + 1)) },
    })),
  ],
  options: { doNotFollow: 'node_modules', exclude: '\\.test\\.ts$', tsPreCompilationDeps: true },
};

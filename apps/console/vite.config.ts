import { defineConfig } from 'vite';
import events from '../../schemas/events.json' with { type: 'json' };

export default defineConfig({
  // The hub sets the page's <base>, so the same files work under any path.
  base: './',
  logLevel: 'warn',
  define: { EVENT_TYPES: JSON.stringify(Object.keys(events.data).sort()) },
  build: {
    outDir: '../../dist/apps/console',
    emptyOutDir: true,
    // The content security policy allows no data: URL.
    assetsInlineLimit: 0,
    license: { fileName: 'LICENSES.md' },
    // React's libraries mark their files for a server's bundler, which this is not.
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
    reportCompressedSize: false,
    // The explorer's editor, which only that screen loads.
    chunkSizeWarningLimit: 800,
  },
});

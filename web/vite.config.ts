import { defineConfig } from 'vite';
import { ROUTES } from '../src/server/api.ts';

export default defineConfig({
  base: './',
  // The page needs to know where each route is, but not its schemas, which would bring zod with them.
  define: { ADDRESSES: JSON.stringify(ROUTES, [...Object.keys(ROUTES), 'method', 'path', 'multipart']) },
  build: {
    outDir: '../dist/web',
    emptyOutDir: true,
    assetsDir: '',
    assetsInlineLimit: 0,
    modulePreload: false,
    license: { fileName: 'licenses.txt' },
  },
});

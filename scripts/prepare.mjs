// Builds the package when npm packs it, or installs it from a folder or a git URL.
import { existsSync } from 'node:fs';

// npm builds a git URL in a temporary clone. In a global install it leaves out the build's tools, and links to that clone.
if (process.env.npm_config_global === 'true' && !existsSync(new URL('../node_modules/esbuild', import.meta.url))) {
  console.error('npm cannot build Sheaf in a global install. Run: npm install --global "$(npm pack --silent git+URL)"');
  process.exit(1);
}
await import('./build.mjs');
await import('./types.mjs');

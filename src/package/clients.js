// What MCP clients and coding agents install: a bundle, an entry for the MCP registry and a plugin.

import { join } from 'node:path';
import { LICENCES } from './notices.js';
import { AUTHOR, EXTENSION, PRODUCT, REGISTRY_NAME, ROOT, SERVER_ARGS } from './product.js';
import { put, run, stage, zip } from './staging.js';

const MCPB = join(import.meta.dirname, 'node_modules/@anthropic-ai/mcpb/dist/cli/cli.js');

/**
 * A bundle cannot choose by processor, so each program gets its own. Packing validates the manifest.
 * @type {(program: import('./product.js').Program, out: string) => void}
 */
export function packBundle({ os, cpu, name, path }, out) {
  const entry = `server/${name}`;
  const manifest = {
    manifest_version: '0.3',
    ...PRODUCT,
    author: AUTHOR,
    icon: 'icon.png',
    server: {
      type: 'binary',
      entry_point: entry,
      mcp_config: { command: `\${__dirname}/${entry}`, args: SERVER_ARGS },
    },
    tools_generated: true,
    compatibility: { platforms: [os] },
  };
  const files = {
    'manifest.json': { json: manifest },
    'icon.png': { copy: join(EXTENSION, 'icons/128.png') },
    [entry]: { copy: path, isProgram: true },
    ...LICENCES,
  };
  const bundle = join(out, `domshell-${PRODUCT.version}-${os}-${cpu}.mcpb`);
  stage(files, (folder) => run(process.execPath, [MCPB, 'pack', folder, bundle], folder));
}

/** @param {string} out */
export function writeRegistryEntry(out) {
  const { name, version, description } = PRODUCT;
  const packageArguments = SERVER_ARGS.map((value) => ({ type: 'positional', value }));
  const entry = {
    $schema: 'https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json',
    name: REGISTRY_NAME,
    title: name,
    description,
    version,
    packages: [{ registryType: 'npm', identifier: name, version, transport: { type: 'stdio' }, packageArguments }],
  };
  put(join(out, 'server.json'), { json: entry });
}

/** The plugin is also a marketplace of one, so that it installs from a folder. @param {string} out */
export function packPlugin(out) {
  const { name, description } = PRODUCT;
  const marketplace = {
    name,
    owner: AUTHOR,
    metadata: { description },
    plugins: [{ name, description, source: './' }],
  };
  const files = {
    '.claude-plugin/plugin.json': { json: { ...PRODUCT, author: AUTHOR } },
    '.claude-plugin/marketplace.json': { json: marketplace },
    'README.md': { copy: join(import.meta.dirname, 'plugin.md') },
    'skills/domshell': { copy: join(ROOT, 'docs/skill') },
    LICENSE: LICENCES.LICENSE,
  };
  zip(files, join(out, 'domshell-claude-plugin.zip'));
}

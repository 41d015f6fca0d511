// Writes src/api/schema.ts from the API's OpenAPI document. With --check, only says whether it is current.

import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import openapiTS, { astToString } from 'openapi-typescript';

const root = fileURLToPath(new URL('../..', import.meta.url));
const target = fileURLToPath(new URL('../src/api/schema.ts', import.meta.url));
const python = existsSync(`${root}.venv/bin/python`) ? `${root}.venv/bin/python` : 'python3';

const document = JSON.parse(execFileSync(python, ['-m', 'platform_api.openapi'], { cwd: root, maxBuffer: 2 ** 26 }));
const types = astToString(await openapiTS(document, { defaultNonNullable: false }));
const generated = `// Generated from the API's OpenAPI document by \`npm run generate\`. Do not edit.\n\n${types}`;

if (!process.argv.includes('--check')) {
  writeFileSync(target, generated);
} else if (readFileSync(target, 'utf8') !== generated) {
  console.error('src/api/schema.ts is behind the API. Run `npm run generate` in frontend/ and commit the result.');
  process.exit(1);
}

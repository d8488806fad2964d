// Runs the Khronos validator on every GLB and glTF file below the given folders. Fails if one is invalid, or none found.
import { globSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import validator from 'gltf-validator';

// A copy, because the validator misreads a small Buffer from Node's shared pool.
const read = (file: string): Uint8Array => new Uint8Array(readFileSync(file));

async function errorsIn(file: string): Promise<string[]> {
  const { issues } = await validator.validateBytes(read(file), {
    maxIssues: 0,
    externalResourceFunction: async (uri: string) => read(join(dirname(file), decodeURIComponent(uri))),
  });
  const messages: { severity: number; pointer?: string; message: string }[] = issues.messages;
  return messages.filter(({ severity }) => severity === 0).map(({ pointer, message }) => `${pointer}: ${message}`);
}

const files = process.argv.slice(2).flatMap((cwd) => globSync('**/*.{glb,gltf}', { cwd }).map((name) => join(cwd, name)));
let invalid = 0;
for (const file of files) {
  const errors = await errorsIn(file).catch((reason: unknown) => [String(reason)]);
  if (errors.length > 0) {
    console.error(`${file}: ${errors.slice(0, 5).join('\n  ')}`);
    invalid++;
  }
}
console.log(`${files.length - invalid} of ${files.length} glTF files are valid`);
process.exitCode = invalid > 0 || files.length === 0 ? 1 : 0;

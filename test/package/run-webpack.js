/** Bundles the scripts named after the mode, in the working folder, with its settings if any. Prints its complaints. */
import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import webpack from 'webpack';

/** webpack gives this advice about any file over 244 KiB, such as a decoder. */
const SIZE_ADVICE = /size limit|performance recommendations/;

const [mode, ...names] = process.argv.slice(2);
const entry = Object.fromEntries(names.map((name) => [name, `./${name}.js`]));
const config = existsSync('webpack.config.js') && (await import(pathToFileURL('webpack.config.js'))).default;
const { errors, warnings } = (await promisify(webpack)({ ...config, mode, entry })).compilation;
for (const { message } of [...errors, ...warnings]) {
  if (!SIZE_ADVICE.test(message)) console.log(message);
}

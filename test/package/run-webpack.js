/** Bundles the scripts named after the mode, in the working folder, with webpack's defaults. Prints its complaints. */
import { promisify } from 'node:util';
import webpack from 'webpack';

/** webpack gives this advice about any file over 244 KiB, such as a decoder. */
const SIZE_ADVICE = /size limit|performance recommendations/;

const [mode, ...names] = process.argv.slice(2);
const entry = Object.fromEntries(names.map((name) => [name, `./${name}.js`]));
const { errors, warnings } = (await promisify(webpack)({ mode, entry })).compilation;
for (const { message } of [...errors, ...warnings]) {
  if (!SIZE_ADVICE.test(message)) console.log(message);
}

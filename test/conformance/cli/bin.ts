#!/usr/bin/env node
import { builtLibrary } from './library';
import { runCommand } from './command';

process.exitCode = await runCommand(process.argv.slice(2), builtLibrary);

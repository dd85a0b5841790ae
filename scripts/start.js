import { serveDemos } from './build/serve-demos.js';

const { url } = await serveDemos(process.env.PORT ? Number(process.env.PORT) : undefined);
console.log(`The demos are at ${url}/ (Ctrl+C stops the server).`);

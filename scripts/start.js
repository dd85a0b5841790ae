import { serveDemos } from './build/serve-demos.js';

const USUAL_PORT = 8000;

const { PORT } = process.env;
const { url } = await (PORT ? serveDemos(Number(PORT)) : serveDemos(USUAL_PORT).catch(() => serveDemos(0)));
console.log(`The demos are at ${url}/ (Ctrl+C stops the server).`);

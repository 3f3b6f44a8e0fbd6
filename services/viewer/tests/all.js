// Runs every test file in one process, so that they share their runs and their browser.

import { readdirSync } from "node:fs";

const files = readdirSync(new URL(".", import.meta.url)).filter((name) => name.endsWith(".test.js"));
await Promise.all(files.map((name) => import(`./${name}`)));

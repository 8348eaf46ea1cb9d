// Usage: node minify.ts INPUT OUTPUT. Shrinks a classic script, such as the one that Emscripten writes.

import { readFileSync, writeFileSync } from "node:fs";

import { minifySync } from "vite";

const [input, output] = process.argv.slice(2);
if (!input || !output) throw new Error("usage: node minify.ts INPUT OUTPUT");

const { code, errors } = minifySync(input, readFileSync(input, "utf8"), { compress: { target: "es2022" } });
if (errors.length > 0) throw new Error(errors.map((error) => error.message).join("\n"));
writeFileSync(output, code);

// Fails if Cucumber's language service, which the editors' extensions use, would underline any step.
// Usage: node .ci/editor.mjs FOLDER, where FOLDER has @cucumber/language-service installed.

import { readFileSync, readdirSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";

const installed = resolve(process.argv[2], "node_modules");
const require = createRequire(join(installed, "here.js"));
const { ExpressionBuilder, getGherkinDiagnostics } = require("@cucumber/language-service");
const { WasmParserAdapter } = require("@cucumber/language-service/wasm");

/** @param {string} folder @param {string} ending @returns {{ uri: string, content: string }[]} */
const filesIn = (folder, ending) =>
  readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((name) => name.endsWith(ending))
    .map((name) => ({ uri: join(folder, name), content: readFileSync(join(folder, name), "utf8") }));

// The parser's loader would take the path of its own code for a URL.
globalThis.fetch = undefined;
const parser = new WasmParserAdapter(join(installed, "@cucumber/language-service/dist"));
await parser.init();

const settings = JSON.parse(readFileSync(".vscode/settings.json", "utf8"));
const sources = filesIn("tests/cucumber/steps", ".rs").map((file) => ({ ...file, languageName: "rust" }));
const { expressionLinks, errors } = new ExpressionBuilder(parser).build(sources, settings["cucumber.parameterTypes"]);
const expressions = expressionLinks.map((link) => link.expression);

const complaints = errors.map((error) => error.message);
for (const { uri, content } of filesIn("features", ".feature")) {
  // A @wip scenario may well have undefined steps.
  const finished = content.replace(/@wip\b[^]*?\n\s*Scenario[^]*?(?=\n\s*(@|Scenario|Rule:)|$)/g, (wip) => wip.replace(/.+/g, ""));
  complaints.push(...getGherkinDiagnostics(finished, expressions).map((one) => `${uri}:${one.range.start.line + 1}: ${one.message}`));
}
console.log([...complaints, `${expressions.length} step definitions seen, ${complaints.length} complaints`].join("\n"));
process.exitCode = complaints.length || !expressions.length ? 1 : 0;

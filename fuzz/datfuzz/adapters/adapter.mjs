// Serves a JavaScript loader to `datfuzz run --persistent`.
//
//   datfuzz run --out findings --persistent -- node adapter.mjs LOADER FUNCTION [ERROR...]
//
// LOADER is an ES or CommonJS module. FUNCTION takes a model's path and may be async. It refuses the model by returning
// false, or by throwing an error of one of the classes named. Any other error is a crash, and makes the exit code 1.
import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { inspect } from "node:util";

const [loader, name, ...refusals] = process.argv.slice(2);
const exported = name ? await import(pathToFileURL(loader).href) : {};
const load = exported[name] ?? exported.default?.[name];
if (typeof load !== "function") {
  const problem = name ? `${loader} exports no function ${name}` : "usage: adapter.mjs LOADER FUNCTION [ERROR...]";
  process.stderr.write(`${problem}\n`);
  process.exit(2);
}

function isRefusal(error) {
  for (let kind = Object(error); kind; kind = Object.getPrototypeOf(kind)) {
    if (refusals.includes(kind.constructor?.name)) {
      return true;
    }
  }
  return false;
}

// Waits until the text has left, since a write to a full pipe may be put off.
function write(stream, text) {
  return new Promise((done) => stream.write(text, done));
}

async function answerFor(path) {
  try {
    return (await load(path)) === false ? "refused" : "loaded";
  } catch (error) {
    const refused = isRefusal(error);
    await write(process.stderr, `${refused ? error : inspect(error)}\n`);
    return refused ? "refused" : "crashed";
  }
}

const answers = new Set();
for await (const path of createInterface({ input: process.stdin })) {
  const answer = await answerFor(path);
  answers.add(answer);
  process.stdout.write(`datfuzz: ${answer}\n`);
}
if (answers.size === 0) {
  process.stderr.write("no path came on standard input: use --persistent, and no @@\n");
}
process.exitCode = Number(answers.size === 0 || answers.has("crashed"));

// A loader that takes a model word by word. It is correct but for the faults named in FAULTS.
"use strict";
const fs = require("node:fs");
const process = require("node:process");

const faults = (process.env.FAULTS ?? "").split(",");

class ModelError extends Error {}

function demand(condition, problem) {
  if (!condition) {
    throw new ModelError(problem);
  }
}

function load(path) {
  const words = fs.readFileSync(path, "latin1").trim().split(/\s+/);
  let next = 0;
  const number = (low = -Infinity, end = Infinity) => {
    const value = Number(words[next++]);
    demand(Number.isFinite(value) && value >= low && value < end, "bad number");
    return value;
  };
  demand(number() === 0.5, "no version");
  const [textures, pointCount, triangles] = [number(0), number(0), number(0)];
  demand(words.length === next + textures + 4 * pointCount + 12 * triangles, "wrong counts");
  next += textures;
  const points = Array.from({ length: pointCount }, () => ({ number: number(), at: [number(), number(), number()] }));
  let height = 0;
  for (let triangle = 0; triangle < triangles; ++triangle) {
    number();
    number(-1, textures);
    number();
    for (let corner = 0; corner < 3; ++corner) {
      height += points[Math.floor(number(0, pointCount + (faults.includes("far-reference") ? 1 : 0)))].at[1];
    }
    Array.from({ length: 6 }, () => number());
  }
  return height;
}

module.exports = { load };

if (require.main === module) {
  try {
    load(process.argv[2]);
  } catch (error) {
    if (!(error instanceof ModelError)) {
      throw error;
    }
    process.exitCode = 1;
  }
}

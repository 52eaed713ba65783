/** Once for each run: ask Python for what the build would put into the page. */
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import type { TestProject } from "vitest/node";

declare module "vitest" {
  interface ProvidedContext {
    embedded: Record<string, unknown>;
  }
}

export default function prepare(project: TestProject) {
  const cwd = resolve(project.config.root, "..");
  const python = resolve(cwd, ".venv", process.platform === "win32" ? "Scripts/python" : "bin/python");
  const options = { cwd, env: { ...process.env, PYTHONPATH: "pycore" }, maxBuffer: 1e8 };
  project.provide("embedded", JSON.parse(String(execFileSync(python, ["-m", "tools.embedded"], options))));
}

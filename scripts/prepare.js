// npm runs this in a fresh clone when a project installs us from a git URL, and then the WebAssembly must be
// built. It also runs it for `npm ci` and `npm pack` started in the checkout, where there is nothing to do.
import { execFileSync } from "node:child_process";
import { realpathSync } from "node:fs";
import { sep } from "node:path";

const startedInCheckout = (realpathSync(process.env.INIT_CWD ?? ".") + sep).startsWith(process.cwd() + sep);

if (!startedInCheckout) {
  try {
    execFileSync("bash", ["run", "build", "web"], { stdio: ["ignore", 2, 2] });
  } catch {
    console.error(
      "Installing from git needs bash, CMake, Ninja and Emscripten. The npm tarball needs none of them.",
    );
    process.exitCode = 1;
  }
}

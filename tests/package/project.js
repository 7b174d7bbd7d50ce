// A user's project: a folder outside the checkout, into which a package is installed.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

export const checkout = fileURLToPath(new URL("../..", import.meta.url));
export const { version } = JSON.parse(fs.readFileSync(join(checkout, "package.json"), "utf8"));
export const packaged = (name) => join(checkout, "build/package", name);

/** A scenario that passes, and the smallest that shows the aggro manager at work. */
export const shove = {
  entities: [{ name: "Mina" }, { name: "Jun", position: [1000, 0] }],
  calls: [
    { step: 0, call: "AddAggro", args: ["Mina", "Jun", 50, "AttackedByOther"], expect: true },
    { step: 90, call: "GetTopTarget", args: ["Mina"], expect: "Jun" },
  ],
};

export class Project {
  /** The usual name has what a real user's path may have: a space, and letters beyond ASCII. */
  constructor(name = "내 mod ") {
    this.folder = fs.mkdtempSync(join(tmpdir(), name));
    process.on("exit", () => fs.rmSync(this.folder, { recursive: true, force: true }));
  }

  /** Unpacks the native archive here, and gives the folder that it makes. */
  async unpackNative() {
    const archive = fs.readdirSync(packaged("")).find((name) => name.endsWith(".tar.gz"));
    await this.succeed("cmake", ["-E", "tar", "xf", packaged(archive)]);
    return this.path(archive.replace(/\.tar\.gz$/, ""));
  }

  static async withTarball() {
    const project = new Project();
    fs.copyFileSync(packaged(`aggroscope-${version}.tgz`), project.path("aggroscope.tgz"));
    project.write("package.json", { type: "module" });
    await project.succeed("npm", ["install", "--offline", "--no-audit", "./aggroscope.tgz"]);
    return project;
  }

  /** A repository that holds the checkout as it is now, with what is not yet committed. Gives its URL. */
  static async repository() {
    const copy = new Project("repository-");
    const listed = await copy.succeed("git", ["-C", checkout, "ls-files", "-zco", "--exclude-standard"]);
    for (const name of listed.split("\0").filter((name) => name && fs.existsSync(join(checkout, name)))) {
      fs.cpSync(join(checkout, name), copy.path(name));
    }
    const author = ["-c", "user.name=test", "-c", "user.email=", "-c", "commit.gpgsign=false"];
    await copy.succeed("git", ["init", "--initial-branch=main"]);
    await copy.succeed("git", ["add", "."]);
    await copy.succeed("git", [...author, "commit", "-m", "Copy the checkout"]);
    return pathToFileURL(copy.folder).href;
  }

  path(name) {
    return join(this.folder, name);
  }

  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /** Writes text or bytes as they are, and anything else as JSON. */
  write(name, content) {
    const isRaw = typeof content === "string" || content instanceof Uint8Array;
    fs.mkdirSync(dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), isRaw ? content : JSON.stringify(content));
  }

  /** Gives `{status, out, err}`. */
  run(command, words, { input = "", env = {} } = {}) {
    const shell = process.platform === "win32" && /^np[mx]$/.test(command); // these two are batch files
    const options = { cwd: this.folder, env: { ...process.env, ...env }, maxBuffer: 1 << 28, shell };
    return new Promise((done) => {
      const child = execFile(command, words, options, (error, out, err) => {
        done({ status: error ? (error.code ?? error.signal) : 0, out, err });
      });
      child.stdin.on("error", () => {}).end(input); // a program need not read its input
    });
  }

  /** Gives the output of a command that must succeed. */
  async succeed(command, words, options) {
    const { status, out, err } = await this.run(command, words, options);
    assert.equal(status, 0, `${command} ${words.join(" ")}\n${out}${err}`);
    return out;
  }

  get #bin() {
    const { bin } = JSON.parse(this.read("node_modules/aggroscope/package.json"));
    return join("node_modules/aggroscope", bin.aggroscope);
  }

  /** Runs the installed command with nothing on PATH, since it may need nothing but Node. */
  aggroscope(words, input) {
    return this.run(process.execPath, [this.#bin, ...words], { input, env: { PATH: "" } });
  }

  /** Starts `aggroscope serve` until the test ends, and gives its address. */
  async serve(test, words = []) {
    const options = { cwd: this.folder, stdio: ["ignore", "pipe", "inherit"] };
    const server = spawn(process.execPath, [this.#bin, "serve", "--port", "0", ...words], options);
    const ended = once(server, "exit");
    test.after(() => server.kill() && ended);
    const [said] = await Promise.race([once(server.stdout, "data"), ended]);
    assert.match(`${said}`, /http:\/\/127\.0\.0\.1:\d+\//);
    return new URL(`${said}`.match(/http:\S+/)[0]);
  }
}

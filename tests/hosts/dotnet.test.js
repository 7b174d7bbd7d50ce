// The C# binding under .NET: the one on PATH, or else conda-forge's.
import assert from "node:assert/strict";
import { cpSync, existsSync, readdirSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { checkout, Project } from "../package/project.js";

const game = new Project("dotnet-");
const prefix = await game.unpackNative();
const csharp = join(prefix, "share/aggroscope/csharp");

async function findDotnet() {
  if ((await game.run("dotnet", ["--version"])).status === 0) return "dotnet";
  const folder = join(homedir(), ".cache/aggroscope/dotnet");
  const program = join(folder, "lib/dotnet/dotnet");
  if (!existsSync(program))
    await game.succeed("micromamba", ["create", "-y", "-p", folder, "-c", "conda-forge", "dotnet-sdk"]);
  return program;
}

const program = await findDotnet();
const env = {
  DOTNET_CLI_TELEMETRY_OPTOUT: "1",
  DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE: "1",
  DOTNET_NOLOGO: "1",
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: "1",
};
const dotnet = (...words) => game.succeed(program, words, { env });
const framework = `net${Number.parseInt(await dotnet("--version"), 10)}.0`;

// With no source of packages, a build fetches nothing.
game.write("nuget.config", "<configuration><packageSources><clear/></packageSources></configuration>");
const build = (project, out) =>
  dotnet("build", project, "-o", out, "-warnaserror", "--disable-build-servers", "-p:UseAppHost=false");

async function buildProgram(name, source, items = "") {
  cpSync(join(checkout, "tests/capi", source), game.path(`${name}/${source}`));
  game.write(
    `${name}/${name}.csproj`,
    `<Project Sdk="Microsoft.NET.Sdk">
       <PropertyGroup><OutputType>Exe</OutputType><TargetFramework>${framework}</TargetFramework></PropertyGroup>
       <ItemGroup>${items}</ItemGroup>
     </Project>`,
  );
  await build(name, `out/${name}`);
  return game.path(`out/${name}/${name}.dll`);
}

test("a game that is loaded from memory, as in Godot, finds the library", async () => {
  cpSync(join(csharp, "Aggroscope"), game.path("Game/Aggroscope"), { recursive: true });
  cpSync(join(prefix, "lib/libaggroscope.so"), game.path("Game/libaggroscope.so"), { dereference: true });
  const library = '<None Update="aggroscope.dll;libaggroscope.so" CopyToOutputDirectory="PreserveNewest" />';
  const assembly = await buildProgram("Game", "BindingTests.cs", library);
  assert.equal(
    await dotnet(await buildProgram("Engine", "LoadFromMemory.cs"), assembly),
    "The binding works.\n",
  );
});

test("the binding's own assembly does not have the native DLL's name, in any letter case", async () => {
  await build(join(csharp, "Aggroscope.Managed.csproj"), "out/binding");
  const made = readdirSync(game.path("out/binding")).filter((name) => name.endsWith(".dll"));
  assert.deepEqual(made, ["Aggroscope.Managed.dll"]);
});

// Runs an assembly as Godot 4 runs a game's: read into memory, in a context of its own that can be unloaded, and
// with AppContext.BaseDirectory set to its folder.
using System;
using System.IO;
using System.Runtime.Loader;

static class LoadFromMemory
{
    static void Main(string[] args)
    {
        AppDomain.CurrentDomain.SetData("APP_CONTEXT_BASE_DIRECTORY", Path.GetDirectoryName(args[0]));
        var context = new AssemblyLoadContext("game", isCollectible: true);
        context.LoadFromStream(new MemoryStream(File.ReadAllBytes(args[0]))).EntryPoint.Invoke(null, null);
    }
}

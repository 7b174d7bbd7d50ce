// What the three wrappers share. The binding is C# 7 with no unsafe code, and its callbacks are static methods,
// as Unity's IL2CPP and .NET's ahead-of-time compiler need them.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Aggroscope
{
    public enum Status { Ok, InvalidArgument, BadData, OutOfMemory, InternalError }

    public sealed class AggroscopeException : Exception
    {
        public readonly Status Status;

        internal AggroscopeException(Status status, string message) : base(message) { Status = status; }
    }

    public static class Constants
    {
        public const long NoEntity = -1;
        public const long TicksPerSecond = 10000000;
        public const long Never = long.MaxValue;
    }

    /// <summary>A position in centimetres.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec3
    {
        public double X, Y, Z;

        public Vec3(double x, double y, double z) { X = x; Y = y; Z = z; }
    }

    /// <summary>A position on the ground, in centimetres.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Vec2
    {
        public double X, Y;

        public Vec2(double x, double y) { X = x; Y = y; }
    }

    /// <summary>An object of the library. Dispose of it when you are done, but not from one of its callbacks.</summary>
    public abstract class NativeObject : IDisposable
    {
        protected IntPtr Handle;
        GCHandle self;
        Exception thrownByCallback;

        internal NativeObject()
        {
            if (Interop.ags_api_version() < Interop.ApiVersion)
                throw new NotSupportedException("The aggroscope library is older than this binding.");
        }

        /// <summary>What the library hands back to the callbacks, so that they find this object.</summary>
        protected IntPtr User
        {
            get
            {
                if (!self.IsAllocated) self = GCHandle.Alloc(this);
                return GCHandle.ToIntPtr(self);
            }
        }

        protected abstract Status Destroy();

        public void Dispose()
        {
            if (Destroy() == Status.InvalidArgument)
                throw new AggroscopeException(Status.InvalidArgument, Interop.Text(Interop.ags_last_error()));
            Handle = IntPtr.Zero;
            if (self.IsAllocated) self.Free();
        }

        /// <summary>Throws what a callback threw during the call, or else what the call's status means.</summary>
        protected void Check(Status status)
        {
            Exception thrown = thrownByCallback;
            thrownByCallback = null;
            if (thrown != null) ExceptionDispatchInfo.Capture(thrown).Throw();
            if (status == Status.Ok) return;
            var error = new AggroscopeException(status, Interop.Text(Interop.ags_last_error()));
            if (Handle == IntPtr.Zero) Dispose(); // It was the constructor, so nobody else can.
            throw error;
        }

        /// <summary>The object whose User this is.</summary>
        protected static T Owner<T>(IntPtr user) => (T)GCHandle.FromIntPtr(user).Target;

        /// <summary>An exception must not unwind through the library, so a callback leaves it here for Check.</summary>
        protected static void Postpone(IntPtr user, Exception thrown)
        {
            NativeObject owner = Owner<NativeObject>(user);
            owner.thrownByCallback = owner.thrownByCallback ?? thrown;
        }

        protected delegate Status Lister<T>(T[] items, UIntPtr capacity, out UIntPtr count);

        /// <summary>Asks how long a list is, and then for the list.</summary>
        protected T[] List<T>(Lister<T> list)
        {
            UIntPtr count;
            Check(list(null, UIntPtr.Zero, out count));
            var items = new T[(int)count];
            Check(list(items, count, out count));
            return items;
        }
    }

    /// <summary>IL2CPP knows this attribute by its name, so the binding needs no reference to Unity.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    /// <summary>Keeps arrays and text at one address for the length of a call.</summary>
    sealed class Pins : IDisposable
    {
        readonly List<GCHandle> handles = new List<GCHandle>();

        public IntPtr Add(Array items)
        {
            if (items == null) return IntPtr.Zero;
            handles.Add(GCHandle.Alloc(items, GCHandleType.Pinned));
            return handles[handles.Count - 1].AddrOfPinnedObject();
        }

        public IntPtr Add(string text) => Add(Interop.Utf8(text));

        public void Dispose()
        {
            foreach (GCHandle handle in handles) handle.Free();
            handles.Clear();
        }
    }

    static class Interop
    {
        public const string Library = "aggroscope";
        public const CallingConvention Cdecl = CallingConvention.Cdecl;
        public const uint ApiVersion = 2;

#if NETCOREAPP3_0_OR_GREATER
        // .NET looks for a library beside the file of the assembly that imports it. Godot loads a game's assembly
        // from memory, so there is no such file, and names its folder in AppContext.BaseDirectory instead.
        // An assembly can have only one DllImportResolver, so that is left to the game.
        static Interop()
        {
            var context = System.Runtime.Loader.AssemblyLoadContext.GetLoadContext(typeof(Interop).Assembly);
            context.ResolvingUnmanagedDll += Resolve;
            context.Unloading += _ => context.ResolvingUnmanagedDll -= Resolve;
        }

        static IntPtr Resolve(System.Reflection.Assembly importer, string name)
        {
            if (name != Library) return IntPtr.Zero;
            string file = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? "aggroscope.dll"
                : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? "libaggroscope.dylib" : "libaggroscope.so";
            return NativeLibrary.Load(System.IO.Path.Combine(AppContext.BaseDirectory, file));
        }
#endif

        [DllImport(Library, CallingConvention = Cdecl)] public static extern uint ags_api_version();
        [DllImport(Library, CallingConvention = Cdecl)] public static extern IntPtr ags_last_error();

        public static UIntPtr SizeOf<T>() => (UIntPtr)Marshal.SizeOf<T>();

        public static UIntPtr Count(Array items) => (UIntPtr)(items?.Length ?? 0);

        public static byte[] Utf8(string text) => text == null ? null : Encoding.UTF8.GetBytes(text + '\0');

        public static string Text(IntPtr text) => Marshal.PtrToStringUTF8(text);

        static readonly List<Delegate> callbacks = new List<Delegate>();

        /// <summary>The callback's address, which stays good for the life of the program.</summary>
        public static IntPtr AddressOf<T>(T callback)
        {
            lock (callbacks) callbacks.Add((Delegate)(object)callback);
            return Marshal.GetFunctionPointerForDelegate(callback);
        }
    }
}

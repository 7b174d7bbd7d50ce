using System;
using System.Runtime.InteropServices;
using System.Text;
using static Aggroscope.Interop;

namespace Aggroscope
{
    public enum Level { Slod0 = 1, Slod1, Slod2 }

    public enum TaskType { Timeline = 1, MobileMessage }

    /// <summary>Your game, as the pseudo-simulation manager sees it.</summary>
    public abstract class PseudoHost
    {
        public abstract long Now { get; }
        public abstract bool Exists(long entity);
        public abstract long[] EntitiesAt(Level level);
        public abstract bool IsTickEnabled(long entity);
        public abstract void SetTickEnabled(long entity, bool enabled);

        /// <summary>Catches the entity up. Returns when the task is next due, or Constants.Never.</summary>
        public abstract long RunTask(long entity, TaskType type);

        /// <summary>Lets the entity tick for now though its own flag is off, or no longer.</summary>
        public virtual void SetTemporarilyEnabled(long entity, bool enabled) { }
    }

    /// <summary>Start from PseudoManager.DefaultSettings.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct PseudoSettings
    {
        UIntPtr size;
        public double Slod1Distance, Slod2Distance, TickDisabledIntervalSeconds, TemporaryEnableSeconds;
        public int SpreadOutMax, TasksPerStep, TickDisabledTasksPerUpdate;
        int reserved;
    }

    /// <summary>Keeps the lives of entities going while they do not tick. aggroscope.h explains each call.</summary>
    public sealed class PseudoManager : NativeObject
    {
        readonly PseudoHost host;

        public PseudoManager(PseudoHost host, PseudoSettings? settings = null)
        {
            this.host = host ?? throw new ArgumentNullException(nameof(host));
            NativeHost callbacks = Callbacks;
            callbacks.User = User;
            PseudoSettings chosen = settings ?? DefaultSettings;
            Check(ags_pseudo_create(ref callbacks, ref chosen, out Handle));
        }

        public static PseudoSettings DefaultSettings
        {
            get
            {
                ags_pseudo_settings_init(out PseudoSettings settings, SizeOf<PseudoSettings>());
                return settings;
            }
        }

        public void SetSettings(PseudoSettings settings) => Check(ags_pseudo_set_settings(Handle, ref settings));
        public void Update(double realSeconds) => Check(ags_pseudo_update(Handle, realSeconds));
        public void RegisterTask(long entity, TaskType type, long due) =>
            Check(ags_pseudo_register_task(Handle, entity, type, due));
        public void UnregisterTasks(long entity) => Check(ags_pseudo_unregister_tasks(Handle, entity));
        public void SetTickDisabledTask(long entity, long due) =>
            Check(ags_pseudo_set_tick_disabled_task(Handle, entity, due));
        public void OnLevelChanged(long entity, Level previous, Level current) =>
            Check(ags_pseudo_level_changed(Handle, entity, previous, current));
        public void OnEntityRemoved(long entity) => Check(ags_pseudo_entity_removed(Handle, entity));
        public void BeforeSave() => Check(ags_pseudo_before_save(Handle));
        public void AfterSave() => Check(ags_pseudo_after_save(Handle));

        /// <summary>Switches the cheat that stops Slod2 entities ticking. Returns how many that changed.</summary>
        public int SetCheat(bool on)
        {
            Check(ags_pseudo_set_cheat(Handle, on ? 1 : 0, out int changed));
            return changed;
        }

        public Level LevelAt(double distanceToFocus, Level current)
        {
            Check(ags_pseudo_level_at(Handle, distanceToFocus, current, out Level level));
            return level;
        }

        public bool HasTurn(long entity)
        {
            Check(ags_pseudo_has_turn(Handle, entity, out int hasTurn));
            return hasTurn != 0;
        }

        public string GetExportData()
        {
            byte[] json = List((byte[] room, UIntPtr capacity, out UIntPtr count) =>
                ags_pseudo_export(Handle, room, capacity, out count));
            return Encoding.UTF8.GetString(json, 0, json.Length - 1);
        }

        protected override Status Destroy() => ags_pseudo_destroy(Handle);

        [StructLayout(LayoutKind.Sequential)]
        struct NativeHost
        {
            public UIntPtr Size;
            public IntPtr User, Now, Exists, EntitiesAt, IsTickEnabled, SetTickEnabled, RunTask, SetTemporarilyEnabled;
        }

        static readonly NativeHost Callbacks = new NativeHost
        {
            Size = SizeOf<NativeHost>(),
            Now = AddressOf<NowCallback>(OnNow),
            Exists = AddressOf<ExistsCallback>(OnExists),
            EntitiesAt = AddressOf<EntitiesAtCallback>(OnEntitiesAt),
            IsTickEnabled = AddressOf<IsTickEnabledCallback>(OnIsTickEnabled),
            SetTickEnabled = AddressOf<SetTickEnabledCallback>(OnSetTickEnabled),
            RunTask = AddressOf<RunTaskCallback>(OnRunTask),
            SetTemporarilyEnabled = AddressOf<SetTemporarilyEnabledCallback>(OnSetTemporarilyEnabled),
        };

        static UIntPtr Put(long[] entities, IntPtr address, int capacity)
        {
            if (capacity > 0) Marshal.Copy(entities, 0, address, Math.Min(capacity, entities.Length));
            return Count(entities);
        }

        static PseudoHost HostOf(IntPtr user) => Owner<PseudoManager>(user).host;

        [UnmanagedFunctionPointer(Cdecl)] delegate long NowCallback(IntPtr user);
        [MonoPInvokeCallback(typeof(NowCallback))]
        static long OnNow(IntPtr user)
        {
            try { return HostOf(user).Now; }
            catch (Exception thrown) { Postpone(user, thrown); return 0; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate int ExistsCallback(IntPtr user, long entity);
        [MonoPInvokeCallback(typeof(ExistsCallback))]
        static int OnExists(IntPtr user, long entity)
        {
            try { return HostOf(user).Exists(entity) ? 1 : 0; }
            catch (Exception thrown) { Postpone(user, thrown); return 0; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate UIntPtr EntitiesAtCallback(IntPtr user, Level level,
            IntPtr entities, UIntPtr capacity);
        [MonoPInvokeCallback(typeof(EntitiesAtCallback))]
        static UIntPtr OnEntitiesAt(IntPtr user, Level level, IntPtr entities, UIntPtr capacity)
        {
            try { return Put(HostOf(user).EntitiesAt(level), entities, (int)capacity); }
            catch (Exception thrown) { Postpone(user, thrown); return UIntPtr.Zero; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate int IsTickEnabledCallback(IntPtr user, long entity);
        [MonoPInvokeCallback(typeof(IsTickEnabledCallback))]
        static int OnIsTickEnabled(IntPtr user, long entity)
        {
            try { return HostOf(user).IsTickEnabled(entity) ? 1 : 0; }
            catch (Exception thrown) { Postpone(user, thrown); return 0; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate void SetTickEnabledCallback(IntPtr user, long entity, int enabled);
        [MonoPInvokeCallback(typeof(SetTickEnabledCallback))]
        static void OnSetTickEnabled(IntPtr user, long entity, int enabled)
        {
            try { HostOf(user).SetTickEnabled(entity, enabled != 0); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate long RunTaskCallback(IntPtr user, long entity, TaskType type);
        [MonoPInvokeCallback(typeof(RunTaskCallback))]
        static long OnRunTask(IntPtr user, long entity, TaskType type)
        {
            try { return HostOf(user).RunTask(entity, type); }
            catch (Exception thrown) { Postpone(user, thrown); return Constants.Never; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate void SetTemporarilyEnabledCallback(IntPtr user, long entity,
            int enabled);
        [MonoPInvokeCallback(typeof(SetTemporarilyEnabledCallback))]
        static void OnSetTemporarilyEnabled(IntPtr user, long entity, int enabled)
        {
            try { HostOf(user).SetTemporarilyEnabled(entity, enabled != 0); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_settings_init(out PseudoSettings settings, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_create(ref NativeHost host, ref PseudoSettings settings, out IntPtr pseudo);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_destroy(IntPtr pseudo);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_set_settings(IntPtr pseudo, ref PseudoSettings settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_update(IntPtr pseudo, double realSeconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_register_task(IntPtr pseudo, long entity, TaskType type, long due);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_unregister_tasks(IntPtr pseudo, long entity);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_set_tick_disabled_task(IntPtr pseudo, long entity, long due);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_level_changed(IntPtr pseudo, long entity, Level previous, Level current);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_entity_removed(IntPtr pseudo, long entity);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_set_cheat(IntPtr pseudo, int on, out int changed);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_before_save(IntPtr pseudo);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_after_save(IntPtr pseudo);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_level_at(IntPtr pseudo, double distance, Level current, out Level level);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_has_turn(IntPtr pseudo, long entity, out int hasTurn);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_pseudo_export(IntPtr pseudo, [Out] byte[] json, UIntPtr capacity, out UIntPtr count);
    }
}

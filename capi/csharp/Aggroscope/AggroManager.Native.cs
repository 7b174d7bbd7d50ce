// The aggro manager's side of aggroscope.h: its structs, its callbacks and its functions.
using System;
using System.Runtime.InteropServices;
using static Aggroscope.Interop;

namespace Aggroscope
{
    public sealed partial class AggroManager
    {
        [StructLayout(LayoutKind.Sequential)]
        struct NativeHost
        {
            public UIntPtr Size;
            public IntPtr User, Now, Locate, StartChase, EndChase, FireArrival, ConditionOf, SetArrivalDistance;
            public IntPtr SetAutonomyBlocked, SetWalkBack, ApplyEmotion, DecidePickup, FetchFirst, HasGivenUpOn;
            public IntPtr LocateAll, Runaway;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct NativeRecorderHost
        {
            public UIntPtr Size;
            public IntPtr User, Source;
            public double Rate;
            public IntPtr Write, NameOf, FacingOf;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct NativeReason
        {
            public UIntPtr Size;
            public IntPtr Id, Emotion, Pickup;
            public double OffsetDistanceOverride;
            public Disposition Disposition;
            public int AutoChase, PossessManualControl, UseOriginLeashDecay;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct NativeAddition
        {
            public long Source, Target;
            public IntPtr Reason;
            public int Value;
        }

        static readonly NativeHost Callbacks = new NativeHost
        {
            Size = SizeOf<NativeHost>(),
            Now = AddressOf<NowCallback>(OnNow),
            Locate = AddressOf<LocateCallback>(OnLocate),
            StartChase = AddressOf<StartChaseCallback>(OnStartChase),
            EndChase = AddressOf<EndChaseCallback>(OnEndChase),
            FireArrival = AddressOf<FireArrivalCallback>(OnFireArrival),
            ConditionOf = AddressOf<ConditionOfCallback>(OnConditionOf),
            SetArrivalDistance = AddressOf<SetArrivalDistanceCallback>(OnSetArrivalDistance),
            SetAutonomyBlocked = AddressOf<SetAutonomyBlockedCallback>(OnSetAutonomyBlocked),
            SetWalkBack = AddressOf<SetWalkBackCallback>(OnSetWalkBack),
            ApplyEmotion = AddressOf<ApplyEmotionCallback>(OnApplyEmotion),
            DecidePickup = AddressOf<DecidePickupCallback>(OnDecidePickup),
            FetchFirst = AddressOf<FetchFirstCallback>(OnFetchFirst),
            HasGivenUpOn = AddressOf<HasGivenUpOnCallback>(OnHasGivenUpOn),
            Runaway = AddressOf<FireArrivalCallback>(OnRunaway),
        };

        static readonly NativeRecorderHost RecorderCallbacks = new NativeRecorderHost
        {
            Size = SizeOf<NativeRecorderHost>(),
            Write = AddressOf<WriteCallback>(OnWrite),
            NameOf = AddressOf<NameOfCallback>(OnNameOf),
        };

        // Field by field, because Marshal.StructureToPtr would allocate for every position.
        static int Put(Vec3? position, IntPtr address)
        {
            if (position == null) return 0;
            Marshal.WriteInt64(address, 0, BitConverter.DoubleToInt64Bits(position.Value.X));
            Marshal.WriteInt64(address, 8, BitConverter.DoubleToInt64Bits(position.Value.Y));
            Marshal.WriteInt64(address, 16, BitConverter.DoubleToInt64Bits(position.Value.Z));
            return 1;
        }

        static Vec3? Get(IntPtr address) =>
            address == IntPtr.Zero ? (Vec3?)null : Marshal.PtrToStructure<Vec3>(address);

        static AggroHost HostOf(IntPtr user) => Owner<AggroManager>(user).host;

        [UnmanagedFunctionPointer(Cdecl)] delegate long NowCallback(IntPtr user);
        [MonoPInvokeCallback(typeof(NowCallback))]
        static long OnNow(IntPtr user)
        {
            try { return HostOf(user).Now; }
            catch (Exception thrown) { Postpone(user, thrown); return 0; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate int LocateCallback(IntPtr user, long entity, IntPtr position);
        [MonoPInvokeCallback(typeof(LocateCallback))]
        static int OnLocate(IntPtr user, long entity, IntPtr position)
        {
            try { return Put(HostOf(user).Locate(entity), position); }
            catch (Exception thrown) { Postpone(user, thrown); return 0; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate void StartChaseCallback(IntPtr user, long source, long target,
            double distance);
        [MonoPInvokeCallback(typeof(StartChaseCallback))]
        static void OnStartChase(IntPtr user, long source, long target, double distance)
        {
            try { HostOf(user).StartChase(source, target, distance); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate int EndChaseCallback(IntPtr user, long source, ChaseEnd why);
        [MonoPInvokeCallback(typeof(EndChaseCallback))]
        static int OnEndChase(IntPtr user, long source, ChaseEnd why)
        {
            try { return HostOf(user).EndChase(source, why) ? 1 : 0; }
            catch (Exception thrown) { Postpone(user, thrown); return 0; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate void FireArrivalCallback(IntPtr user, long source, long target,
            IntPtr reason);
        [MonoPInvokeCallback(typeof(FireArrivalCallback))]
        static void OnFireArrival(IntPtr user, long source, long target, IntPtr reason)
        {
            try { HostOf(user).FireArrival(source, target, Text(reason)); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [MonoPInvokeCallback(typeof(FireArrivalCallback))]
        static void OnRunaway(IntPtr user, long source, long target, IntPtr reason)
        {
            try { HostOf(user).OnRunaway(source, target, Text(reason)); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate Condition ConditionOfCallback(IntPtr user, long entity);
        [MonoPInvokeCallback(typeof(ConditionOfCallback))]
        static Condition OnConditionOf(IntPtr user, long entity)
        {
            try { return HostOf(user).ConditionOf(entity); }
            catch (Exception thrown) { Postpone(user, thrown); return Condition.None; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate void SetArrivalDistanceCallback(IntPtr user, long source,
            double distance);
        [MonoPInvokeCallback(typeof(SetArrivalDistanceCallback))]
        static void OnSetArrivalDistance(IntPtr user, long source, double distance)
        {
            try { HostOf(user).SetArrivalDistance(source, distance); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate void SetAutonomyBlockedCallback(IntPtr user, long source,
            int blocked);
        [MonoPInvokeCallback(typeof(SetAutonomyBlockedCallback))]
        static void OnSetAutonomyBlocked(IntPtr user, long source, int blocked)
        {
            try { HostOf(user).SetAutonomyBlocked(source, blocked != 0); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate void SetWalkBackCallback(IntPtr user, long source, IntPtr point);
        [MonoPInvokeCallback(typeof(SetWalkBackCallback))]
        static void OnSetWalkBack(IntPtr user, long source, IntPtr point)
        {
            try { HostOf(user).SetWalkBack(source, Get(point)); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate void ApplyEmotionCallback(IntPtr user, long source, IntPtr emotion);
        [MonoPInvokeCallback(typeof(ApplyEmotionCallback))]
        static void OnApplyEmotion(IntPtr user, long source, IntPtr emotion)
        {
            try { HostOf(user).ApplyEmotion(source, Text(emotion)); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate long DecidePickupCallback(IntPtr user, long source, IntPtr pickup);
        [MonoPInvokeCallback(typeof(DecidePickupCallback))]
        static long OnDecidePickup(IntPtr user, long source, IntPtr pickup)
        {
            try { return HostOf(user).DecidePickup(source, Text(pickup)); }
            catch (Exception thrown) { Postpone(user, thrown); return Constants.NoEntity; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate void FetchFirstCallback(IntPtr user, long source, long item);
        [MonoPInvokeCallback(typeof(FetchFirstCallback))]
        static void OnFetchFirst(IntPtr user, long source, long item)
        {
            try { HostOf(user).FetchFirst(source, item); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate int HasGivenUpOnCallback(IntPtr user, long source, long target);
        [MonoPInvokeCallback(typeof(HasGivenUpOnCallback))]
        static int OnHasGivenUpOn(IntPtr user, long source, long target)
        {
            try { return HostOf(user).HasGivenUpOn(source, target) ? 1 : 0; }
            catch (Exception thrown) { Postpone(user, thrown); return 0; }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate void WriteCallback(IntPtr user, IntPtr bytes, UIntPtr count);
        [MonoPInvokeCallback(typeof(WriteCallback))]
        static void OnWrite(IntPtr user, IntPtr bytes, UIntPtr count)
        {
            try { Owner<AggroManager>(user).Write(bytes, (int)count); }
            catch (Exception thrown) { Postpone(user, thrown); }
        }

        [UnmanagedFunctionPointer(Cdecl)] delegate IntPtr NameOfCallback(IntPtr user, long entity);
        [MonoPInvokeCallback(typeof(NameOfCallback))]
        static IntPtr OnNameOf(IntPtr user, long entity)
        {
            try { return Owner<AggroManager>(user).PinnedNameOf(entity); }
            catch (Exception thrown) { Postpone(user, thrown); return IntPtr.Zero; }
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_settings_init(out AggroSettings settings, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_reason_init(out NativeReason reason, UIntPtr size);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_create(ref NativeHost host, ref AggroSettings settings, NativeReason[] reasons,
            UIntPtr count, out IntPtr aggro);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_destroy(IntPtr aggro);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_set_settings(IntPtr aggro, ref AggroSettings settings);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_update(IntPtr aggro);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_add(IntPtr aggro, long source, long target, int value, byte[] reason,
            out int accepted);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_add_batch(IntPtr aggro, NativeAddition[] additions, UIntPtr count,
            out UIntPtr accepted);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_decrease(IntPtr aggro, long source, long target, byte[] reason, int value);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_remove(IntPtr aggro, long source, long target);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_clear_targeting(IntPtr aggro, long target, byte[] reason);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_chase_arrived(IntPtr aggro, long source, long target);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_chase_finished(IntPtr aggro, long source);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_chase_aborted(IntPtr aggro, long source);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_entity_removed(IntPtr aggro, long entity);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_wake(IntPtr aggro, long entity);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_forget_walk_back(IntPtr aggro, long source);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_forget_pickups(IntPtr aggro, long source);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_top_target(IntPtr aggro, long source, out long target);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_is_hostile(IntPtr aggro, long source, long target, out int hostile);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_entries(IntPtr aggro, long source, [Out] Entry[] entries, UIntPtr capacity,
            out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_buckets(IntPtr aggro, long source, long target, [Out] Bucket[] buckets,
            UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_holders(IntPtr aggro, long target, [Out] long[] holders, UIntPtr capacity,
            out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_save(IntPtr aggro, [Out] byte[] bytes, UIntPtr capacity, out UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_aggro_load(IntPtr aggro, byte[] bytes, UIntPtr count);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_recorder_start(IntPtr aggro, ref NativeRecorderHost host);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_recorder_stop(IntPtr aggro);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_recorder_track(IntPtr aggro, long entity);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_recorder_note(IntPtr aggro, byte[] text);
    }
}

using System;
using System.IO;
using System.Runtime.InteropServices;
using static Aggroscope.Interop;

namespace Aggroscope
{
    /// <summary>
    /// Who is set on whom, why and how much, and when to give chase. The functions have the game's names.
    /// </summary>
    public sealed partial class AggroManager : NativeObject
    {
        readonly AggroHost host;
        Stream recording;
        Func<long, string> nameOf;
        readonly Pins latestName = new Pins();

        /// <summary>Without reasons, it has the five starter rows.</summary>
        public AggroManager(AggroHost host, AggroSettings? settings = null, Reason[] reasons = null)
        {
            this.host = host ?? throw new ArgumentNullException(nameof(host));
            NativeHost callbacks = Callbacks;
            callbacks.User = User;
            AggroSettings chosen = settings ?? DefaultSettings;
            using (var pins = new Pins())
            {
                NativeReason[] rows = reasons == null ? null : Array.ConvertAll(reasons, row => ToNative(row, pins));
                Check(ags_aggro_create(ref callbacks, ref chosen, rows, Count(rows), out Handle));
            }
        }

        public static AggroSettings DefaultSettings
        {
            get
            {
                ags_aggro_settings_init(out AggroSettings settings, SizeOf<AggroSettings>());
                return settings;
            }
        }

        public void SetSettings(AggroSettings settings) => Check(ags_aggro_set_settings(Handle, ref settings));

        /// <summary>Call it once a frame, however long the frame is.</summary>
        public void Update() => Check(ags_aggro_update(Handle));

        public bool AddAggro(long source, long target, int value, string reason)
        {
            Check(ags_aggro_add(Handle, source, target, value, Utf8(reason), out int accepted));
            return accepted != 0;
        }

        /// <summary>The same as adding each in turn, but faster. Returns how many were accepted.</summary>
        public int AddAggroBatch(Addition[] additions)
        {
            using (var pins = new Pins())
            {
                NativeAddition[] batch = Array.ConvertAll(additions, one => new NativeAddition
                {
                    Source = one.Source, Target = one.Target, Value = one.Value, Reason = pins.Add(one.Reason),
                });
                Check(ags_aggro_add_batch(Handle, batch, Count(batch), out UIntPtr accepted));
                return (int)accepted;
            }
        }

        public void DecreaseAggroByReason(long source, string reason, int value) =>
            DecreaseAggroByTargetReason(source, Constants.NoEntity, reason, value);
        public void DecreaseAggroByTargetReason(long source, long target, string reason, int value) =>
            Check(ags_aggro_decrease(Handle, source, target, Utf8(reason), value));
        public void RemoveAggro(long source) => RemoveAggroForTarget(source, Constants.NoEntity);
        public void RemoveAggroForTarget(long source, long target) => Check(ags_aggro_remove(Handle, source, target));
        public void ClearAggroTargetingMe(long target, string reason = null) =>
            Check(ags_aggro_clear_targeting(Handle, target, Utf8(reason)));

        public void NotifyChaseArrived(long source, long target) =>
            Check(ags_aggro_chase_arrived(Handle, source, target));
        public void NotifyChaseFinished(long source) => Check(ags_aggro_chase_finished(Handle, source));
        public void NotifyChaseAbortedByUser(long source) => Check(ags_aggro_chase_aborted(Handle, source));
        public void OnEntityRemoved(long entity) => Check(ags_aggro_entity_removed(Handle, entity));
        public void Wake(long entity) => Check(ags_aggro_wake(Handle, entity));
        public void ForgetWalkBack(long source) => Check(ags_aggro_forget_walk_back(Handle, source));
        public void ForgetPickups(long source) => Check(ags_aggro_forget_pickups(Handle, source));

        public long GetTopTarget(long source)
        {
            Check(ags_aggro_top_target(Handle, source, out long target));
            return target;
        }

        public bool HasHostileAggroTarget(long source, long target)
        {
            Check(ags_aggro_is_hostile(Handle, source, target, out int hostile));
            return hostile != 0;
        }

        public Entry[] GetEntries(long source) =>
            List((Entry[] room, UIntPtr capacity, out UIntPtr count) =>
                ags_aggro_entries(Handle, source, room, capacity, out count));

        public Bucket[] GetBuckets(long source, long target) =>
            List((Bucket[] room, UIntPtr capacity, out UIntPtr count) =>
                ags_aggro_buckets(Handle, source, target, room, capacity, out count));

        /// <summary>Those who hold aggro on the target, in ascending id.</summary>
        public long[] GetHolders(long target) =>
            List((long[] room, UIntPtr capacity, out UIntPtr count) =>
                ags_aggro_holders(Handle, target, room, capacity, out count));

        /// <summary>
        /// All aggro, without the settings. Load tells the host nothing: restore your own chases with it.
        /// </summary>
        public byte[] Save() =>
            List((byte[] room, UIntPtr capacity, out UIntPtr count) =>
                ags_aggro_save(Handle, room, capacity, out count));

        public void Load(byte[] bytes) => Check(ags_aggro_load(Handle, bytes, Count(bytes)));

        /// <summary>Records the manager's work for the inspector. The rate is game seconds to a real one.</summary>
        public void StartRecording(Stream stream, string source = null, Func<long, string> nameOf = null,
            double rate = 1)
        {
            StopRecording();
            recording = stream ?? throw new ArgumentNullException(nameof(stream));
            this.nameOf = nameOf;
            using (var pins = new Pins())
            {
                NativeRecorderHost callbacks = RecorderCallbacks;
                callbacks.User = User;
                callbacks.Source = pins.Add(source);
                callbacks.Rate = rate;
                Check(ags_recorder_start(Handle, ref callbacks));
            }
        }

        public void StopRecording() => Check(ags_recorder_stop(Handle));

        /// <summary>Shows the entity in the recording before it has anything to do with aggro.</summary>
        public void Track(long entity) => Check(ags_recorder_track(Handle, entity));

        public void Note(string text) => Check(ags_recorder_note(Handle, Utf8(text)));

        protected override Status Destroy()
        {
            Status status = ags_aggro_destroy(Handle);
            if (status != Status.InvalidArgument) latestName.Dispose();
            return status;
        }

        void Write(IntPtr address, int count)
        {
            var bytes = new byte[count];
            Marshal.Copy(address, bytes, 0, count);
            recording.Write(bytes, 0, count);
            recording.Flush();
        }

        IntPtr PinnedNameOf(long entity)
        {
            latestName.Dispose();
            return latestName.Add(nameOf?.Invoke(entity));
        }

        static NativeReason ToNative(Reason reason, Pins pins)
        {
            ags_reason_init(out NativeReason row, SizeOf<NativeReason>());
            row.Id = pins.Add(reason.Id);
            row.Emotion = pins.Add(reason.Emotion);
            row.Pickup = pins.Add(reason.Pickup);
            row.OffsetDistanceOverride = reason.OffsetDistanceOverride ?? row.OffsetDistanceOverride;
            row.Disposition = reason.Disposition ?? row.Disposition;
            row.AutoChase = Flag(reason.AutoChase) ?? row.AutoChase;
            row.PossessManualControl = Flag(reason.PossessManualControl) ?? row.PossessManualControl;
            row.UseOriginLeashDecay = Flag(reason.UseOriginLeashDecay) ?? row.UseOriginLeashDecay;
            return row;
        }

        static int? Flag(bool? value) => value == null ? (int?)null : Convert.ToInt32(value.Value);
    }
}

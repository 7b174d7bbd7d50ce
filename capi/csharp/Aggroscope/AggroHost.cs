using System;
using System.Runtime.InteropServices;

namespace Aggroscope
{
    public enum ChaseEnd { Arrived, Paused, Switched, Lost, Cleared, Aborted, Finished }

    public enum Disposition { Hostile, Neutral, Friendly }

    /// <summary>What holds a source back. When it changes, call AggroManager.Wake.</summary>
    [Flags]
    public enum Condition { None = 0, Possessed = 1, Stunned = 2, Disabled = 4 }

    [Flags]
    public enum EntryFlags { None = 0, Chasing = 1, ArrivalFired = 2, ArrivalDeferred = 4, Aborted = 8 }

    /// <summary>Your game, as the aggro manager sees it. Only FireArrival may call back into the manager.</summary>
    public abstract class AggroHost
    {
        /// <summary>The game clock in ticks. It never goes back.</summary>
        public abstract long Now { get; }

        /// <summary>Null if the entity is gone.</summary>
        public abstract Vec3? Locate(long entity);

        /// <summary>When the source gets that near, call NotifyChaseArrived and then NotifyChaseFinished.</summary>
        public abstract void StartChase(long source, long target, double arrivalDistance);

        /// <summary>Returns whether the source was chasing.</summary>
        public abstract bool EndChase(long source, ChaseEnd why);

        /// <summary>Does what the reason means: an attack, an arrest, a greeting.</summary>
        public abstract void FireArrival(long source, long target, string reason);

        public virtual Condition ConditionOf(long entity) => Condition.None;

        public virtual void SetArrivalDistance(long source, double arrivalDistance) { }

        public virtual void SetAutonomyBlocked(long source, bool blocked) { }

        /// <summary>Walk back to the point and then call ForgetWalkBack. Null means stop walking back.</summary>
        public virtual void SetWalkBack(long source, Vec3? point) { }

        public virtual void ApplyEmotion(long source, string emotion) { }

        /// <summary>Asked once for each entry, as its first chase starts: the object to pick up, if any.</summary>
        public virtual long DecidePickup(long source, string pickup) => Constants.NoEntity;

        /// <summary>A chase has started whose entry decided on this object: get it on the way.</summary>
        public virtual void FetchFirst(long source, long item) { }

        /// <summary>Whether the source gave up for want of a path. When that changes, call Wake.</summary>
        public virtual bool HasGivenUpOn(long source, long target) => false;

        /// <summary>Called in place of FireArrival when arrivals keep setting each other off.</summary>
        public virtual void OnRunaway(long source, long target, string reason) { }
    }

    /// <summary>Start from AggroManager.DefaultSettings. Distances are in centimetres.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct AggroSettings
    {
        UIntPtr size;
        public int MaxAggro, MaxTargetsPerSource;
        public double DecayPerMinute, NearDistance, NearDecayMultiplier, FarDistance, FarDecayMultiplier;
        public double OriginLeashDistance, OriginLeashDecayMultiplier, OffsetDistance, TargetSwitchRatio;
        [MarshalAs(UnmanagedType.Bool)] public bool Chases, PicksUp;
    }

    /// <summary>A row of the Aggro table. A field that is left null has its default.</summary>
    public sealed class Reason
    {
        public string Id, Emotion, Pickup;
        public double? OffsetDistanceOverride;
        public Disposition? Disposition;
        public bool? AutoChase, PossessManualControl, UseOriginLeashDecay;
    }

    public struct Addition
    {
        public long Source, Target;
        public int Value;
        public string Reason;
    }

    /// <summary>One source's aggro on one target. Read its TopReason before the manager is disposed of.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Entry
    {
        public readonly long Target;
        readonly IntPtr topReason;
        public readonly int Total;
        public readonly EntryFlags Flags;

        public string TopReason => Interop.Text(topReason);
    }

    /// <summary>What one reason contributes to an entry. Read its Reason before the manager is disposed of.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Bucket
    {
        readonly IntPtr reason;
        public readonly int Value;

        public string Reason => Interop.Text(reason);
    }
}

// What the C# sample does not reach: every struct's layout, lists, saves, errors, and the other manager.
using System;
using System.Collections.Generic;
using System.Linq;
using Aggroscope;

static class BindingTests
{
    sealed class Street : AggroHost
    {
        public readonly List<string> Told = new List<string>();
        public AggroManager Manager;

        public override long Now => 0;
        public override Vec3? Locate(long entity) => entity < 9 ? new Vec3(entity * 100, 0, 7) : (Vec3?)null;
        public override void StartChase(long source, long target, double distance)
        {
            Equal(Thrown<AggroscopeException>(Manager.Dispose).Status, Status.InvalidArgument);
            Told.Add($"chase {target} {distance}");
        }
        public override bool EndChase(long source, ChaseEnd why) => true;
        public override void FireArrival(long source, long target, string reason) => throw new FormatException(reason);
        public override void SetWalkBack(long source, Vec3? point) => Told.Add($"back {point?.X} {point?.Z}");
        public override void ApplyEmotion(long source, string emotion) => Told.Add(emotion);
        public override long DecidePickup(long source, string pickup) => pickup == "Pan" ? 77 : Constants.NoEntity;
        public override void FetchFirst(long source, long item) => Told.Add($"fetch {item}");
        public override bool HasGivenUpOn(long source, long target) => target == 8;
    }

    sealed class Town : PseudoHost
    {
        public readonly HashSet<long> Off = new HashSet<long>();
        public long LastTask;

        public override long Now => 10;
        public override bool Exists(long entity) => true;
        public override long[] EntitiesAt(Level level) =>
            level == Level.Slod2 ? new[] { long.MaxValue, 4 } : new long[0];
        public override bool IsTickEnabled(long entity) => !Off.Contains(entity);
        public override void SetTickEnabled(long entity,
            bool enabled) { if (enabled) Off.Remove(entity); else Off.Add(entity); }
        public override long RunTask(long entity, TaskType type) { LastTask = entity; return Constants.Never; }
    }

    static void Equal(object actual, object expected)
    {
        if (!Equals(actual, expected)) throw new Exception($"Got {actual}, but expected {expected}.");
    }

    static T Thrown<T>(Action work) where T : Exception
    {
        try { work(); }
        catch (T thrown) { return thrown; }
        throw new Exception($"No {typeof(T).Name} was thrown.");
    }

    static void TestAggro()
    {
        var street = new Street();
        AggroSettings settings = AggroManager.DefaultSettings;
        Equal(settings.Chases, true);
        settings.MaxAggro = 40;
        settings.PicksUp = true;
        Reason[] reasons = { new Reason { Id = "밀침", Emotion = "화남", Pickup = "Pan", OffsetDistanceOverride = 250 },
            new Reason { Id = "Startled", AutoChase = false } };
        var aggro = street.Manager = new AggroManager(street, settings, reasons);
        Equal(aggro.AddAggroBatch(new[] { new Addition { Source = 1, Target = 2, Value = 50, Reason = "밀침" },
            new Addition { Source = 1, Target = 9, Value = 5, Reason = "밀침" } }), 1);
        GC.Collect();
        aggro.Update();
        Entry entry = aggro.GetEntries(1).Single();
        Equal($"{entry.Target} {entry.Total} {entry.TopReason} {entry.Flags}", "2 40 밀침 Chasing");

        byte[] save = aggro.Save();
        aggro.RemoveAggro(1);
        Equal(string.Join(", ", street.Told), "화남, chase 2 250, fetch 77, back 100 7");
        Equal(Thrown<AggroscopeException>(() => aggro.Load(save.Take(30).ToArray())).Status, Status.BadData);
        aggro.Load(save);
        aggro.DecreaseAggroByReason(1, "밀침", 15);
        Equal(aggro.GetBuckets(1, 2).Single().Value, 25);
        Equal(aggro.GetHolders(2).Single(), 1L);

        aggro.AddAggro(5, 8, 10, "밀침");
        aggro.Update();
        Equal(aggro.GetEntries(5).Single().Flags, EntryFlags.None); // She has given up on him.

        Equal(Thrown<FormatException>(() => aggro.AddAggro(3, 4, 5, "Startled")).Message, "Startled");
        Equal(aggro.GetTopTarget(3), 4L);
        aggro.Dispose();
        Equal(Thrown<AggroscopeException>(aggro.Update).Status, Status.InvalidArgument);
    }

    static void TestPseudo()
    {
        var town = new Town();
        using (var pseudo = new PseudoManager(town))
        {
            Equal(PseudoManager.DefaultSettings.TasksPerStep, 64);
            Equal(pseudo.SetCheat(true), 2);
            Equal(town.Off.Contains(long.MaxValue), true);
            pseudo.RegisterTask(7, TaskType.Timeline, 10);
            pseudo.Update(0.1);
            Equal(town.LastTask, 7L);
            Equal(pseudo.LevelAt(9000, Level.Slod0), Level.Slod2);
            Equal(pseudo.GetExportData().EndsWith("false}"), true);
        }
    }

    static void TestPlanner()
    {
        var plan = new Plan { GridRows = new[] { "#####", "#....", "#####" }, Doors = new[] { new Wall(new Vec2(450,
            -100), new Vec2(450, -200)) } };
        using (var planner = new Planner(plan))
        {
            Vec2 inside = new Vec2(150, -150), outside = new Vec2(750, -150);
            Equal(planner.FindPath(inside, outside).Length, 600.0);
            Equal(planner.FindPath(inside, outside, 0).Reachable, false);
            Equal(planner.HasLineOfSight(inside, outside, 0), false);
            Equal(Math.Round(planner.NearestFree(new Vec2(110, -150)).X), 130.0);
        }
        Equal(Thrown<AggroscopeException>(() =>
            new Planner(new Plan { GridRows = new[] { "##", "#" } })).Status, Status.BadData);
    }

    static void Main()
    {
        TestAggro();
        TestPseudo();
        TestPlanner();
        Console.WriteLine("The binding works.");
    }
}

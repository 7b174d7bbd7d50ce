// A guard chases a thief round a wall and arrests him. The manager decides whom to chase, and the planner how.
// In Unity or Godot, Frame is your Update or _Process. Given a file name, it also records the game there.
using System;
using System.Collections.Generic;
using System.IO;
using Aggroscope;

sealed class Game : AggroHost, IDisposable
{
    const long Guard = 1, Thief = 2;
    const double Speed = 300; // Centimetres a second.

    sealed class Actor
    {
        public string Name;
        public Vec2 Position;
        public long Chasing = Constants.NoEntity;
        public double ArrivalDistance;
    }

    readonly Dictionary<long, Actor> actors = new Dictionary<long, Actor>
    {
        [Guard] = new Actor { Name = "Guard", Position = new Vec2(0, 0) },
        [Thief] = new Actor { Name = "도둑", Position = new Vec2(1000, 0) },
    };
    readonly Planner planner = new Planner(new Plan { Walls = new[] { new Wall(new Vec2(500, -400), new Vec2(500,
        400)) } });
    readonly AggroManager aggro;
    long clock;

    Game() { aggro = new AggroManager(this); }

    public override long Now => clock;

    public override Vec3? Locate(long entity) =>
        actors.TryGetValue(entity, out Actor actor) ? new Vec3(actor.Position.X, actor.Position.Y, 0) : (Vec3?)null;

    public override void StartChase(long source, long target, double arrivalDistance)
    {
        actors[source].Chasing = target;
        actors[source].ArrivalDistance = arrivalDistance;
        Console.WriteLine($"{actors[source].Name} gives chase.");
    }

    public override bool EndChase(long source, ChaseEnd why)
    {
        bool wasChasing = actors[source].Chasing != Constants.NoEntity;
        actors[source].Chasing = Constants.NoEntity;
        return wasChasing;
    }

    public override void FireArrival(long source, long target, string reason)
    {
        Console.WriteLine($"{actors[source].Name} arrives after {clock / Constants.TicksPerSecond} s, for {reason}.");
        aggro.RemoveAggroForTarget(source, target);
    }

    void Frame(double seconds)
    {
        clock += (long)(seconds * Constants.TicksPerSecond);
        aggro.Update();
        foreach (KeyValuePair<long, Actor> pair in actors)
        {
            if (pair.Value.Chasing != Constants.NoEntity) Pursue(pair.Key, pair.Value, Speed * seconds);
        }
    }

    void Pursue(long id, Actor actor, double stride)
    {
        long target = actor.Chasing;
        Route route = planner.FindPath(actor.Position, actors[target].Position);
        if (route.Length <= actor.ArrivalDistance)
        {
            aggro.NotifyChaseArrived(id, target);
            aggro.NotifyChaseFinished(id);
            return;
        }
        double x = route.Points[1].X - actor.Position.X, y = route.Points[1].Y - actor.Position.Y;
        double share = Math.Min(1, stride / Math.Sqrt(x * x + y * y));
        actor.Position = new Vec2(actor.Position.X + x * share, actor.Position.Y + y * share);
    }

    public void Dispose()
    {
        aggro.Dispose();
        planner.Dispose();
    }

    static void Main(string[] arguments)
    {
        using (Stream file = arguments.Length > 0 ? File.Create(arguments[0]) : Stream.Null)
        using (var game = new Game())
        {
            game.aggro.StartRecording(file, "The C# sample", entity => game.actors[entity].Name);
            game.aggro.AddAggro(Guard, Thief, 50, "Aggro_Police_Arrest");
            for (int frame = 0; frame < 600; frame++) game.Frame(1.0 / 60);
        }
    }
}

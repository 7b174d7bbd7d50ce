using System;
using System.Runtime.InteropServices;
using static Aggroscope.Interop;

namespace Aggroscope
{
    /// <summary>A wall or a door: a line through its points. A door ignores Closed and SeeThrough.</summary>
    public sealed class Wall
    {
        public Vec2[] Points;
        public double Thickness = 10;
        public bool Closed, SeeThrough;

        public Wall(params Vec2[] points) { Points = points; }
    }

    /// <summary>
    /// Doors are numbered in their order here, from 0. In GridRows, # is solid and the first row is on top.
    /// </summary>
    public sealed class Plan
    {
        public double Radius = 30;
        public Wall[] Walls = { }, Doors = { };
        public string[] GridRows = { };
        public double GridCell = 100;
        public Vec2 GridOrigin;
    }

    public sealed class Route
    {
        /// <summary>If false, the route leads to the reachable point nearest to the goal.</summary>
        public bool Reachable;
        public double Length;
        public Vec2[] Points;
    }

    /// <summary>
    /// Exact shortest paths and lines of sight. Each question names the doors that count as walls for it.
    /// </summary>
    public sealed class Planner : NativeObject
    {
        public Planner(Plan plan)
        {
            using (var pins = new Pins())
            {
                Converter<Wall, NativeWall> toNative = wall => new NativeWall
                {
                    Points = pins.Add(wall.Points), PointCount = Count(wall.Points), Thickness = wall.Thickness,
                    Closed = wall.Closed ? 1 : 0, SeeThrough = wall.SeeThrough ? 1 : 0,
                };
                var native = new NativePlan
                {
                    Size = SizeOf<NativePlan>(), Radius = plan.Radius,
                    Walls = pins.Add(Array.ConvertAll(plan.Walls, toNative)), WallCount = Count(plan.Walls),
                    Doors = pins.Add(Array.ConvertAll(plan.Doors, toNative)), DoorCount = Count(plan.Doors),
                    GridRows = pins.Add(Array.ConvertAll(plan.GridRows, row => pins.Add(row))),
                    GridRowCount = Count(plan.GridRows), GridCell = plan.GridCell, GridOrigin = plan.GridOrigin,
                };
                Check(ags_planner_create(ref native, out Handle));
            }
        }

        public Route FindPath(Vec2 from, Vec2 to, params uint[] lockedDoors)
        {
            using (var pins = new Pins())
            {
                NativeDoors locked = ToNative(lockedDoors, pins);
                var points = new Vec2[16];
                for (;;)
                {
                    Check(ags_planner_path(Handle, ref from, ref to, ref locked, points, Count(points),
                        out NativePath path));
                    bool complete = (int)path.PointCount <= points.Length;
                    Array.Resize(ref points, (int)path.PointCount);
                    if (complete) return new Route { Reachable = path.Reachable != 0, Length = path.Length,
                        Points = points };
                }
            }
        }

        public bool HasLineOfSight(Vec2 from, Vec2 to, params uint[] shutDoors)
        {
            using (var pins = new Pins())
            {
                NativeDoors shut = ToNative(shutDoors, pins);
                Check(ags_planner_line_of_sight(Handle, ref from, ref to, ref shut, out int visible));
                return visible != 0;
            }
        }

        /// <summary>The nearest place where a walker may stand.</summary>
        public Vec2 NearestFree(Vec2 point, params uint[] lockedDoors)
        {
            using (var pins = new Pins())
            {
                NativeDoors locked = ToNative(lockedDoors, pins);
                Check(ags_planner_nearest_free(Handle, ref point, ref locked));
                return point;
            }
        }

        protected override Status Destroy()
        {
            ags_planner_destroy(Handle);
            return Status.Ok;
        }

        static NativeDoors ToNative(uint[] doors, Pins pins) =>
            new NativeDoors { Numbers = pins.Add(doors), Count = Count(doors) };

        [StructLayout(LayoutKind.Sequential)]
        struct NativeWall
        {
            public IntPtr Points;
            public UIntPtr PointCount;
            public double Thickness;
            public int Closed, SeeThrough;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct NativePlan
        {
            public UIntPtr Size;
            public double Radius;
            public IntPtr Walls;
            public UIntPtr WallCount;
            public IntPtr Doors;
            public UIntPtr DoorCount;
            public IntPtr GridRows;
            public UIntPtr GridRowCount;
            public double GridCell;
            public Vec2 GridOrigin;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct NativeDoors
        {
            public IntPtr Numbers;
            public UIntPtr Count;
        }

        [StructLayout(LayoutKind.Sequential)]
        struct NativePath
        {
            public double Length;
            public UIntPtr PointCount;
            public int Reachable;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_planner_create(ref NativePlan plan, out IntPtr planner);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern void ags_planner_destroy(IntPtr planner);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_planner_path(IntPtr planner, ref Vec2 from, ref Vec2 to, ref NativeDoors locked,
            [Out] Vec2[] points, UIntPtr capacity, out NativePath path);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_planner_line_of_sight(IntPtr planner, ref Vec2 from, ref Vec2 to,
            ref NativeDoors shut, out int visible);
        [DllImport(Library, CallingConvention = Cdecl)]
        static extern Status ags_planner_nearest_free(IntPtr planner, ref Vec2 point, ref NativeDoors locked);
    }
}

// Only compiled, as a user of the package would.
import { createSimulation } from "aggroscope";

const sim = await createSimulation({ entities: [{ name: "Guest", count: 2 }] });

sim.aggro.AddAggro("Guest1", 2, 50, "Threatened") satisfies boolean;
sim.aggro.AddAggro("Guest*", 2, 50, "Threatened") satisfies boolean[];
sim.aggro.GetTopEntry("Guest1")?.Reasons[0].Value satisfies number | undefined;
sim.pseudoSimulation.RestoreB2TickForDisabledEntities().OutMaxElapsedTicks satisfies number;
sim.world.GetProperty("NextUpdateIndex") satisfies number;
sim.world.SetChase("Guest1", null);
sim.world.Spawn({ name: "Sora", level: "SLOD2" });

// @ts-expect-error: the reason is missing
sim.aggro.AddAggro("Guest1", "Guest2", 50);
// @ts-expect-error: there is no such level
sim.world.SetSimulationLevel("Guest1", "SLOD3");
// @ts-expect-error: there is no such property
sim.world.GetProperty("ActiveAgros");
// @ts-expect-error: it may be null
sim.aggro.GetTopEntry("Guest1").Total;

// The types of views are generated from C++.
sim.inspect.entities().rows[0].name satisfies string;
sim.inspect.frame().entities.x satisfies Float64Array;
sim.inspect.frame().step satisfies number;
sim.inspect.results().rows[0].error satisfies string | undefined;
// @ts-expect-error: there is no such state
sim.explain("Guest1").state === "Sulking";
// @ts-expect-error: it may be null
sim.explain("Guest1").target.length;

import { Check, Pin } from "lucide-preact";
import { useRef } from "preact/hooks";
import type { Catalog } from "../../../../wasm/src/types/catalog.ts";
import { useEditor } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { isKept, type MadeCall, withExpect } from "./made-call.ts";

/** Writes a call's result into the scenario, as an `expect`. */
export function KeepButton({ made, catalog }: { made: MadeCall; catalog: Catalog }) {
  const session = useEditor();
  const keeping = useRef(false);
  if (!session) return null;
  const kept = isKept(session.scenario.value ?? {}, made, catalog);
  const keep = async () => {
    if (kept || keeping.current) return;
    keeping.current = true;
    const outcome = await session.edit(`the expect on ${made.call}`, (scenario) =>
      withExpect(scenario, made, catalog),
    );
    session.report("Could not keep the result.", outcome);
    keeping.current = false;
  };
  return (
    <Button icon={kept ? Check : Pin} aria-pressed={kept} onClick={keep}>
      {kept ? "Kept as expect" : "Keep as expect"}
    </Button>
  );
}

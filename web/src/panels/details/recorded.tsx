import type { Details } from "../../../../wasm/src/types/views.ts";
import { useQuery, useViewer } from "../../session/hooks.ts";
import { Section } from "../../ui/display.tsx";
import { Fact, pointText } from "./facts.tsx";

/** Takes the place of `State` in a recording, which knows nothing of speeds, levels or autonomy. */
export function RecordedState({ details: { name, position, facing, walkBack } }: { details: Details }) {
  const { worker } = useViewer();
  const facts = useQuery(() => worker.recording.factsOf(name), [name]).value;
  return (
    <Section title="As recorded">
      <dl class="facts number">
        <Fact name="Id">{String(facts?.id ?? "")}</Fact>
        <Fact name="Position">
          {pointText(position)}
          {facts?.height ? `, ${Math.round(facts.height)}` : ""}{" "}
          <span class="muted">facing {Math.round(facing)}°</span>
        </Fact>
        {walkBack && <Fact name="Walks back to">{pointText(walkBack)}</Fact>}
        {Object.entries(facts?.unknownKeys ?? {}).map(([key, value]) => (
          <Fact key={key} name={key}>
            {typeof value === "string" ? value : JSON.stringify(value)}
          </Fact>
        ))}
      </dl>
    </Section>
  );
}

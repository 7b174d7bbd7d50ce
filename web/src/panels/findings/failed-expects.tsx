import { X } from "lucide-preact";
import type { Json } from "../../../../wasm/src/types/scenario.ts";
import type { CallResult } from "../../../../wasm/src/types/views.ts";
import { useSession } from "../../session/hooks.ts";
import { Button } from "../../ui/button.tsx";
import { Badge } from "../../ui/display.tsx";
import { count, formatNumber } from "../../ui/format.ts";
import { callText, isObject } from "../shared/json.ts";

const MAX_LISTED = 5;

/** An `expect` may name only some fields of a result, and goes on naming those. */
function sameFields(actual: Json, expected: Json | undefined): Json {
  if (!isObject(actual) || !isObject(expected) || !Object.keys(expected).every((key) => key in actual))
    return actual;
  return Object.fromEntries(
    Object.keys(expected).map((key) => [key, sameFields(actual[key], expected[key])]),
  );
}

/** Says why `expect`s are red. An example's often describe the very fault that its finding tells how to cure. */
export function FailedExpects({ failed }: { failed: CallResult[] }) {
  const session = useSession();
  const edited = session.document.changes.value > 0;
  const accept = async () => {
    const results = new Map(failed.map((row) => [row.index, sameFields(row.result, row.expect)]));
    const outcome = await session.edit("expecting the new results", (scenario) => ({
      ...scenario,
      calls: scenario.calls?.map((call, at) =>
        results.has(at) ? { ...call, expect: results.get(at) } : call,
      ),
    }));
    session.report("Could not change the expects.", outcome);
  };
  return (
    <li class="finding">
      <div class="finding-text">
        <p class="finding-title">
          <strong>{count(failed.length, "expect does", "expects do")} not hold.</strong>
          <Badge tone="hostile" icon={X}>
            expect
          </Badge>
        </p>
        <p>
          An expect records what the scenario did when the expect was written.
          {edited &&
            " If your change was meant to alter that, as a finding's cure is, then the expect is out of date."}
        </p>
        {failed.slice(0, MAX_LISTED).map(({ index, step, call, args, expect, result }) => (
          <p key={index} class="truncate">
            <span class="muted">Step {formatNumber(step)}:</span> <code>{callText(call, args)}</code> gives{" "}
            <code>{JSON.stringify(sameFields(result, expect))}</code>, not{" "}
            <code>{JSON.stringify(expect)}</code>
          </p>
        ))}
        {failed.length > MAX_LISTED && (
          <p class="muted">and {formatNumber(failed.length - MAX_LISTED)} more</p>
        )}
      </div>
      {session.editable.value && <Button onClick={accept}>Expect the new results</Button>}
    </li>
  );
}

import { useMemo } from "preact/hooks";
import { useCatalog, useSession } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { Views } from "../shared/views.tsx";
import { AggroTable } from "./aggro-table.tsx";
import css from "./data.css?inline";
import { OtherTables } from "./other-tables.tsx";
import { ScenarioJson } from "./scenario-json.tsx";
import { Settings } from "./settings.tsx";
import { Setup } from "./setup.tsx";
import { Triggers } from "./triggers.tsx";

export default function DataPanel() {
  useStyles(css);
  const catalog = useCatalog();
  const reveal = useSession().revealed.value;
  const wanted = useMemo(
    () => (reveal?.panel === "data" && reveal.place ? { caption: "Scenario JSON" } : undefined),
    [reveal],
  );
  if (!catalog) return null;
  const views = {
    Settings: <Settings catalog={catalog} />,
    Setup: <Setup catalog={catalog} />,
    Triggers: <Triggers catalog={catalog} />,
    "Aggro table": <AggroTable catalog={catalog} />,
    "Other tables": <OtherTables catalog={catalog} />,
    "Scenario JSON": <ScenarioJson />,
  };
  return <Views label="Data views" views={views} wanted={wanted} />;
}

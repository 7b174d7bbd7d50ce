import { useCatalog } from "../../session/hooks.ts";
import { useStyles } from "../../theme/styles.ts";
import { Views } from "../shared/views.tsx";
import { AggroTable } from "./aggro-table.tsx";
import css from "./data.css?inline";
import { ScenarioJson } from "./scenario-json.tsx";
import { Settings } from "./settings.tsx";

export default function DataPanel() {
  useStyles(css);
  const catalog = useCatalog();
  if (!catalog) return null;
  const views = {
    Settings: <Settings catalog={catalog} />,
    "Aggro table": <AggroTable catalog={catalog} />,
    "Scenario JSON": <ScenarioJson />,
  };
  return <Views label="Data views" views={views} />;
}

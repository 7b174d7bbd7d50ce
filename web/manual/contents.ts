/** One page of the manual. `source` is from the top of the checkout. */
export interface Page {
  source: string;
  name: string;
  label: string;
}

const doc = (name: string, label: string): Page => ({ source: `docs/${name}.md`, name, label });

/** The manual's pages, as its navigation groups them. */
export const CONTENTS: Record<string, Page[]> = {
  Start: [
    doc("index", "First tasks"),
    { source: "README.md", name: "overview", label: "Overview" },
    doc("inspector", "The inspector"),
    doc("lua", "Lua mods"),
    doc("specs", "Tests in Lua"),
    doc("remembering", "How a mod remembers"),
    doc("game", "From a test to the game"),
    doc("recordings", "Recordings"),
    doc("analysis", "Explain, find, compare"),
    doc("studies", "Sweep, hunt, debug"),
    doc("sharing", "Sharing"),
  ],
  Rules: [
    doc("aggro", "The aggro manager"),
    doc("world", "World and chase"),
    doc("effects", "Scripts, howlings, objects"),
    doc("places", "Walls and doors"),
    doc("pseudo-simulation", "Pseudo-simulation"),
  ],
  "Not in the game": [doc("guards", "Patrols, sight, triggers")],
  Reference: [
    { source: "build/generated/api.md", name: "api", label: "API" },
    { source: "build/generated/support.md", name: "support", label: "What is simulated" },
    doc("scenarios", "Scenarios"),
    doc("command-line", "Command line"),
    doc("limits", "Limits"),
    doc("upgrading", "Upgrading"),
  ],
  Integrate: [
    doc("embeds", "Embeds"),
    doc("javascript", "JavaScript"),
    doc("managers", "In a JavaScript game"),
    doc("cpp", "C++"),
    doc("c", "C, C# and LuaJIT"),
    doc("packages", "Packages"),
  ],
  Project: [
    doc("architecture", "Architecture"),
    doc("performance", "Performance"),
    doc("building", "Building"),
  ],
};

export const PAGES = Object.values(CONTENTS).flat();

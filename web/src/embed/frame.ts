// embed.html: the element, filling an iframe, set up by the address and steered through postMessage.
import "./element.ts";

const OPTIONS = ["panels", "theme", "step", "select", "autoplay", "editable"];
const METHODS = ["play", "pause", "seek", "select", "call"] as const;
const EVENTS = ["ready", "step", "select", "error"];
const TYPE = "aggroscope";

const inspector = document.createElement("aggroscope-inspector");
for (const [name, value] of new URLSearchParams(location.search)) {
  if (OPTIONS.includes(name)) inspector.setAttribute(name, value);
}
const followAddress = () => inspector.setAttribute("link", location.hash);
followAddress();
addEventListener("hashchange", followAddress);
Object.assign(inspector.style, { position: "fixed", inset: "0", height: "auto" });
document.querySelector("main")?.replaceChildren(inspector);

// The frame has no storage and fetches without credentials, so any parent may listen.
function tellParent(message: object): void {
  if (parent !== window) parent.postMessage({ type: TYPE, ...message }, "*");
}

for (const event of EVENTS) {
  inspector.addEventListener(event, (raised) => {
    if (raised instanceof CustomEvent) tellParent({ event, detail: raised.detail });
  });
}

addEventListener("message", async ({ source, data }) => {
  if (source !== parent || parent === window || data?.type !== TYPE) return;
  const { id, args = [] } = data;
  try {
    const method = METHODS.find((name) => name === data.method);
    if (!method) throw new Error(`Expected a method among ${METHODS.join(", ")}.`);
    if (!Array.isArray(args)) throw new Error("Expected args to be a list.");
    tellParent({ id, result: (await Reflect.apply(inspector[method], inspector, args)) ?? null });
  } catch (error) {
    tellParent({ id, error: (error as Error).message });
  }
});

import { Dialog } from "../ui/overlays.tsx";

export function About({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="About Aggroscope" onClose={onClose}>
      <p>
        Aggroscope simulates inZOI's aggro and pseudo-simulation managers and the helios chase system, so that
        you can watch them, poke them and test mods against them.
      </p>
      <p>
        <strong>It is unofficial.</strong> It was written from public documentation, has never been run
        against the game, and is not affiliated with or endorsed by the makers of either. The game's real
        settings are not public, so every default number is ours.
      </p>
      {import.meta.env.MODE !== "single" && (
        <p>
          The <a href="manual/index.html">manual</a> says which rules are documented, which were seen and
          which are ours.
        </p>
      )}
      <p class="muted">
        Everything runs in your browser. Drafts stay in its storage, and nothing is uploaded.
      </p>
    </Dialog>
  );
}

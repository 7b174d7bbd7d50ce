import { CircleHelp } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { DISPOSITIONS } from "../../../../wasm/src/types/frame.ts";
import { DASHES } from "../../canvas/shapes.ts";
import { useViewer } from "../../session/hooks.ts";
import { dispositionColor, usePalette } from "../../theme/palette.ts";
import { Menu } from "../../ui/overlays.tsx";

/** More than two lines of the widest canvas could hold. The style sheet hides those that have no room. */
const CROWDS_ON_CANVAS = 40;

function Key({ label, children }: { label: string; children: ComponentChildren }) {
  return (
    <li>
      <svg width="24" height="14" aria-hidden="true">
        {children}
      </svg>
      {label}
    </li>
  );
}

function Arrows() {
  const palette = usePalette();
  return DISPOSITIONS.map((disposition) => (
    <Key key={disposition} label={disposition}>
      <path
        d="M2 7H22"
        stroke={dispositionColor(palette, disposition)}
        stroke-width="2"
        stroke-linecap="round"
        stroke-dasharray={DASHES[disposition].map((part) => part * 2).join(" ")}
      />
    </Key>
  ));
}

const DISC = { cx: 17, cy: 7, r: 5 };

function Crowds({ limit }: { limit?: number }) {
  const palette = usePalette();
  const coloring = useViewer().cursor.coloring.value;
  return coloring.crowds.slice(0, limit).map(({ stem, member }) => (
    <Key key={stem} label={`${stem}*`}>
      <circle {...DISC} fill={coloring.color(palette, member)} />
    </Key>
  ));
}

/** The colours that matter most, on the canvas while it has room. */
export function ShortLegend() {
  return (
    <ul class="legend" aria-label="Colours">
      <Arrows />
      <Crowds limit={CROWDS_ON_CANVAS} />
    </ul>
  );
}

function PlanKeys() {
  const { accent, hostile, neutral, spark } = usePalette();
  if (!useViewer().cursor.plan.value) return null;
  return (
    <>
      <li class="muted">Walls and doors</li>
      <Key label="A closed door: it blocks sight">
        <path d="M2 7H22" stroke={neutral} stroke-width="4" />
      </Key>
      <Key label="A locked door: it blocks the way too">
        <path d="M2 7H22" stroke={hostile} stroke-width="4" />
      </Key>
      <Key label="The selection's path">
        <path d="M2 11L12 3L22 9" fill="none" stroke={accent} stroke-width="2" />
      </Key>
      <Key label="Lit: the selection can see there">
        <path d="M2 7L22 0V14Z" fill={spark} opacity={0.4} />
      </Key>
      <Key label="Hatched: the selection cannot get there">
        <path d="M2 13L10 1M8 13L16 1M14 13L22 1" stroke={hostile} opacity={0.6} />
      </Key>
    </>
  );
}

function GuardKeys() {
  const { hostile, series, spark } = usePalette();
  const frame = useViewer().cursor.frame.value;
  if (!frame || frame.watchers.length + frame.patrols.length === 0) return null;
  const cones = {
    "A cone of sight": series[0],
    "Its owner sees someone": hostile,
    "Its owner is searching": spark,
  };
  return (
    <>
      <li class="muted">Guards</li>
      <Key label="A patrol route">
        <path d="M2 7H22" stroke={series[0]} stroke-width="1.5" stroke-dasharray="5 4" />
      </Key>
      {Object.entries(cones).map(([label, color]) => (
        <Key key={label} label={label}>
          <path d="M2 7L20 0Q24 7 20 14Z" fill={color} opacity={0.45} />
        </Key>
      ))}
    </>
  );
}

export function LegendMenu() {
  const { accent, faint, series, spark, text } = usePalette();
  return (
    <Menu icon={CircleHelp} label="Legend">
      <ul class="whole-legend" aria-label="Legend">
        <li class="muted">Aggro: a wider arrow is a larger total</li>
        <Arrows />
        <li class="muted">Entities: a colour only tells who is who</li>
        <Crowds />
        <Key label="Fainter: SLOD1 or SLOD2">
          <circle {...DISC} fill={accent} opacity={0.5} />
        </Key>
        <Key label="Hollow, or grey in a crowd: its tick is off">
          <circle {...DISC} fill="none" stroke={faint} stroke-width="1.5" />
        </Key>
        <Key label="Dashed, or grey in a crowd: parked">
          <circle {...DISC} fill="none" stroke={faint} stroke-width="1.5" stroke-dasharray="2 2.5" />
        </Key>
        <Key label="Rays, or this colour in a crowd: stunned">
          <circle {...DISC} r={3} fill={spark} />
          <circle
            {...DISC}
            r={5.7}
            fill="none"
            stroke={spark}
            stroke-width="2.5"
            stroke-dasharray="1.2 3.3"
          />
        </Key>
        <Key label="A tight ring: possessed">
          <circle {...DISC} r={3.5} fill={accent} />
          <circle {...DISC} r={6} fill="none" stroke={text} />
        </Key>
        <Key label="An object, on the ground or in someone's hand">
          <path d="M17 1L23 7L17 13L11 7Z" fill={series[4]} />
        </Key>
        <Key label="A howling's area: dashed while it lasts, and lit as it sounds">
          <circle
            {...DISC}
            r={6}
            fill={series[3]}
            fill-opacity={0.2}
            stroke={series[3]}
            stroke-dasharray="3 2"
          />
        </Key>
        <Key label="A spreading ring: an arrival fired here">
          <circle {...DISC} r={6} fill="none" stroke={spark} stroke-width="1.5" />
        </Key>
        <PlanKeys />
        <GuardKeys />
      </ul>
    </Menu>
  );
}

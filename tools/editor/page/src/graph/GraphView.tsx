import { type ReadonlySignal, useComputed, useSignal, useSignalEffect } from "@preact/signals";
import type { ComponentChildren, JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { follow } from "../drag";
import { useKeys, useSize } from "../hooks";
import type { Plan } from "../protocol";
import type { Show } from "../show";
import { Camera, type Point } from "./camera";
import { type Box, Drawing, type Hit, parseSvg } from "./drawing";
import { Progress } from "./Progress";

/** What the editor adds to a view that can otherwise only be panned and zoomed. */
export interface Controls {
  preview: ReadonlySignal<Plan | null>;
  /** A state to bring into sight, each time that this changes. */
  revealed: ReadonlySignal<{ state: number } | null>;
  hover(box: Box | undefined): void;
  click(hit: Hit, box: Box | undefined, event: PointerEvent): void;
  /** Returns whether it takes the drag, which otherwise pans. */
  press(box: Box, event: PointerEvent, locate: (event: MouseEvent) => Point): boolean;
}

interface Props {
  show: Show;
  drawing: ReadonlySignal<Drawing>;
  controls?: Controls;
  tools?: ComponentChildren;
  /** Laid over the drawing, in its own pixels. */
  children?: ComponentChildren;
}

export function useDrawing(show: Show): ReadonlySignal<Drawing> {
  const svg = useComputed(() => show.scene.value.svg);
  return useComputed(() => new Drawing(svg.value));
}

function pointIn(element: Element | null, event: MouseEvent): Point {
  const corner = element?.getBoundingClientRect() ?? { x: 0, y: 0 };
  return { x: event.clientX - corner.x, y: event.clientY - corner.y };
}

function pan(camera: Camera, press: PointerEvent, onClick: () => void): void {
  let last = press;
  follow(press, {
    move(event) {
      camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
    end: (_, moved) => moved || onClick(),
  });
}

/** Shown from afar, where nothing else can be read. */
function GroupNames({ drawing }: { drawing: Drawing }): JSX.Element {
  return (
    <>
      {drawing.outerGroups().map(({ state, element, x, y, width, height }) => (
        <b
          key={state}
          class="group-name"
          style={{ left: x, top: y, width, height, fontSize: Math.min(120, width / 6) }}
        >
          {element.querySelector(".title")?.firstChild?.textContent}
        </b>
      ))}
    </>
  );
}

/** The words under the pointer, while the drawing is too small for them to be read in place. */
function Readout(props: { camera: Camera; lines: ReadonlySignal<string[]> }): JSX.Element | null {
  const lines = props.lines.value;
  if (lines.length === 0 || props.camera.view.value.scale >= 0.9) return null;
  return <p class="readout">{lines.join("\n")}</p>;
}

export function GraphView({ show, drawing, controls, tools, children }: Props): JSX.Element {
  const viewport = useRef<HTMLDivElement>(null);
  const sheet = useRef<HTMLDivElement>(null);
  const legend = useRef<HTMLDivElement>(null);
  const size = useSize(viewport);
  const camera = useMemo(() => new Camera(), []);
  const transform = useComputed(() => {
    const { x, y, scale } = camera.view.value;
    return `transform: translate(${x}px, ${y}px) scale(${scale})`;
  });
  const classes = useComputed(
    () => `sheet-and-overlay ${camera.view.value.scale < 0.3 ? "far" : ""}`,
  );
  useSignalEffect(() => sheet.current?.replaceChildren(drawing.value.root));
  useSignalEffect(() => legend.current?.replaceChildren(parseSvg(show.scene.peek().legend)));
  useSignalEffect(() => {
    if (camera.fitsAll.value) camera.fit(drawing.value.bounds, size.value);
  });
  useSignalEffect(() => {
    const box = drawing.peek().boxOf(controls?.revealed.value?.state ?? null);
    if (box) camera.reveal(box, size.peek());
  });

  const fit = (): void => {
    camera.fitsAll.value = true;
  };
  useKeys({ f: fit });
  const onPress = (event: PointerEvent): void => {
    const hit = drawing.value.hit(event.target);
    const box = drawing.value.boxAround(event.target);
    const locate = (at: MouseEvent): Point => camera.toDrawing(pointIn(viewport.current, at));
    if (hit.kind === "state" && controls?.press(hit.box, event, locate)) return;
    pan(camera, event, () => controls?.click(hit, box, event));
  };
  const pointedAt = useSignal<string[]>([]);
  const hover = (target: EventTarget | null): void => {
    pointedAt.value = drawing.value.lettering(target);
    controls?.hover(drawing.value.boxAround(target));
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    camera.zoom(Math.exp(-event.deltaY / 400), pointIn(viewport.current, event));
  };

  return (
    <section class="graph-view" aria-label="Graph">
      <div
        ref={viewport}
        class={controls ? "viewport" : "viewport fixed"}
        onPointerDown={onPress}
        onPointerOver={(event) => hover(event.target)}
        onPointerLeave={() => hover(null)}
        onWheel={onWheel}
      >
        <div class={classes} style={transform}>
          <div ref={sheet} />
          <GroupNames drawing={drawing.value} />
          <Progress drawing={drawing.value} frame={show.frame} preview={controls?.preview} />
          {children}
        </div>
        <Readout camera={camera} lines={pointedAt} />
      </div>
      {show.scene.value.note && <p class="note">{show.scene.value.note}</p>}
      <footer>
        <div ref={legend} class="legend" />
        {tools}
        <button type="button" title="Show the whole drawing (F)" onClick={fit}>
          Fit
        </button>
      </footer>
    </section>
  );
}

import { useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useSize } from "../hooks";
import type { Show } from "../show";
import { loadSkinned } from "./skinned";
import { makeSticks } from "./sticks";
import { Studio } from "./studio";

function Posed({ show }: { show: Show }): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const size = useSize(canvas);
  const studio = useSignal<Studio | null>(null);
  const kind = useSignal<"loading" | "mesh" | "sticks" | "unavailable">("loading");
  useLayoutEffect(() => {
    try {
      if (canvas.current) studio.value = new Studio(canvas.current);
    } catch {
      kind.value = "unavailable";
    }
  }, [studio, kind]);
  useSignalEffect(() => studio.value?.resize(size.value));
  useSignalEffect(() => studio.value?.pose(show.frame.value));
  useSignalEffect(() => {
    const [model, target] = [show.model.value, studio.value];
    if (!target) return;
    loadSkinned(model)
      .catch(() => null)
      .then((skinned) => {
        if (model !== show.model.peek()) return;
        target.setFigure(skinned ?? makeSticks(model), show.frame.peek());
        kind.value = skinned ? "mesh" : "sticks";
      });
  });
  return (
    <section class="character" aria-label="Character" data-figure={kind.value}>
      <canvas ref={canvas} title="Drag to turn, scroll to zoom" />
      {kind.value === "unavailable" && <p class="note">The 3D view needs WebGL.</p>}
    </section>
  );
}

/** The character in 3D, if it has anything to pose. */
export function CharacterView({ show }: { show: Show }): JSX.Element | null {
  const { joints, morphNodes } = show.model.value;
  return joints.length + morphNodes.length > 0 ? <Posed show={show} /> : null;
}

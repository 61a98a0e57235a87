import { type ReadonlySignal, useSignal, useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import type { Editor } from "../edit/editor";
import { innermost } from "../edit/places";
import type { Box, Drawing } from "../graph/drawing";
import { GraphView, useDrawing } from "../graph/GraphView";
import type { Finding, Project } from "../protocol";
import { type Lead, makeControls } from "./controls";
import { severity } from "./Findings";
import type { Session } from "./session";

/** A flag on each box that a finding is about, or that the transition it is about belongs to. */
function Flags({ project, drawing }: { project: Project; drawing: Drawing }): JSX.Element {
  const { places, scene } = project;
  const flagged = new Map<Box, Finding[]>();
  for (const finding of project.findings) {
    const target =
      scene.outline.transitions[innermost(places.transitions, finding.place) ?? -1]?.to;
    const box = drawing.boxOf(innermost(places.states, finding.place) ?? target ?? null);
    if (box) flagged.set(box, [...(flagged.get(box) ?? []), finding]);
  }
  return (
    <>
      {[...flagged].map(([box, findings]) => (
        <b
          key={box.state}
          class={`flag ${severity(findings)}`}
          style={{ left: box.x, top: box.y }}
          title={findings.map((finding) => finding.message).join("\n")}
        >
          !
        </b>
      ))}
    </>
  );
}

function LeadLine({ lead }: { lead: ReadonlySignal<Lead | null> }): JSX.Element | null {
  if (!lead.value) return null;
  const { from, to } = lead.value;
  const width = Math.hypot(to.x - from.x, to.y - from.y);
  const rotate = `${Math.atan2(to.y - from.y, to.x - from.x)}rad`;
  return <i class="lead" style={{ left: from.x, top: from.y, width, rotate }} />;
}

function ViewTools({ session }: { session: Session }): JSX.Element {
  const { outline, folded, focus } = session.scene.value;
  const groups = outline.states.flatMap((state, index) => (state.isGroup ? index : []));
  return (
    <>
      {focus !== null && (
        <button type="button" onClick={() => session.setView(folded, null)}>
          Show all
        </button>
      )}
      {groups.length > 0 && (
        <button type="button" onClick={() => session.setView(folded.length ? [] : groups, focus)}>
          {folded.length > 0 ? "Unfold all" : "Fold all"}
        </button>
      )}
    </>
  );
}

export function LiveGraph({ editor }: { editor: Editor }): JSX.Element {
  const { session } = editor;
  const drawing = useDrawing(session);
  const lead = useSignal<Lead | null>(null);
  const controls = useMemo(
    () => makeControls(editor, () => drawing.value, lead),
    [editor, drawing, lead],
  );
  useSignalEffect(() => {
    drawing.value.mark("selected", [
      ...drawing.value.ofStates(editor.selectedStates.value),
      ...drawing.value.ofTransitions(editor.selectedTransitions.value),
    ]);
  });
  return (
    <GraphView
      show={session}
      drawing={drawing}
      controls={controls}
      tools={<ViewTools session={session} />}
    >
      <Flags project={session.project.value} drawing={drawing.value} />
      <LeadLine lead={lead} />
    </GraphView>
  );
}

import type { Signal } from "@preact/signals";
import { follow } from "../drag";
import type { Editor } from "../edit/editor";
import { connect } from "../edit/structure";
import type { Point } from "../graph/camera";
import type { Box, Drawing, Hit } from "../graph/drawing";
import type { Controls } from "../graph/GraphView";

/** A transition that is being dragged out. */
export interface Lead {
  from: Point;
  to: Point;
}

async function click(
  editor: Editor,
  hit: Hit,
  box: Box | undefined,
  event: PointerEvent,
): Promise<void> {
  const { session } = editor;
  const { outline, folded, focus } = session.scene.value;
  if (hit.kind === "fold") {
    const { state } = hit.box;
    const others = folded.filter((group) => group !== state);
    await session.setView(folded.includes(state) ? others : [...others, state], focus);
    if (folded.includes(state)) editor.revealed.value = { state };
  } else if (!editor.isEditing.value) {
    const name = outline.states[box?.state ?? -1]?.name;
    if (name) session.play(event.shiftKey ? "teleport" : "request", { name });
  } else if (hit.kind === "way") {
    editor.selectTransitions(hit.transitions);
  } else if (hit.kind === "state") {
    const kept = event.shiftKey ? editor.selectedStates.value : [];
    const others = kept.filter((state) => state !== hit.box.state);
    editor.selectStates(others.length < kept.length ? others : [...others, hit.box.state]);
  } else {
    editor.selectStates([]);
  }
}

/** Trying, a click requests a state. Editing, it selects one, and a drag connects two. */
export function makeControls(
  editor: Editor,
  drawing: () => Drawing,
  lead: Signal<Lead | null>,
): Controls {
  const { session } = editor;
  return {
    preview: session.preview,
    revealed: editor.revealed,
    hover(box) {
      const state = box && !box.isOpenGroup && !editor.isEditing.value ? box.state : -1;
      session.hover(session.scene.value.outline.states[state]?.name ?? "");
    },
    click: (hit, box, event) => click(editor, hit, box, event),
    press(box, press, locate) {
      const from = locate(press);
      const isOnTitle = from.y < box.y + 30;
      if (!editor.isEditing.value || (box.isOpenGroup && !isOnTitle)) return false;
      follow(press, {
        move(event) {
          lead.value = { from, to: locate(event) };
        },
        end(event, moved) {
          lead.value = null;
          const target = drawing().boxAround(
            document.elementFromPoint(event.clientX, event.clientY),
          );
          if (!moved) click(editor, { kind: "state", box }, box, event);
          else if (target && target !== box) {
            editor.restructure((project) => connect(project, box.state, target.state));
          }
        },
      });
      return true;
    },
  };
}

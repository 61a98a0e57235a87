import type { JSX } from "preact";
import type { Editor } from "../edit/editor";
import { below, keyOf, same } from "../edit/places";
import { addState, erase, group, rename } from "../edit/structure";
import { useKeys } from "../hooks";
import { baseName } from "../live/connection";
import type { Place, Project } from "../protocol";
import { BlendPad } from "./BlendPad";
import { blendSpacesIn } from "./blend_space";
import { ClipStrip } from "./ClipStrip";
import { Fields, Problems } from "./Form";
import { formsOf, schemaAt } from "./schema";
import { TextInput } from "./TextInput";

interface FormProps {
  editor: Editor;
  place: Place;
  label: string;
  pinned?: string[];
  hidden?: string[];
}

function WholeForm(props: FormProps): JSX.Element {
  const { editor, place } = props;
  const form = formsOf(editor.schema, schemaAt(editor.schema, place.path))[0] ?? {};
  return (
    <>
      <Problems findings={editor.project.findings.filter((each) => same(place, each.place))} />
      <Fields {...props} form={form} />
    </>
  );
}

function Action(props: { name: string; act(): unknown }): JSX.Element {
  return (
    <button type="button" onClick={props.act}>
      {props.name}
    </button>
  );
}

function TransitionLinks({
  editor,
  transitions,
}: {
  editor: Editor;
  transitions: number[];
}): JSX.Element {
  const { outline } = editor.project.scene;
  return (
    <>
      {transitions.map((transition) => (
        <button
          key={transition}
          type="button"
          class="quiet link"
          onClick={() => editor.selectTransitions([transition])}
        >
          {outline.transitions[transition]?.name.replace(" -> ", " → ")}
        </button>
      ))}
    </>
  );
}

/** The list that a group's states are written in, which is another file's if it includes them. */
function statesOfGroup({ places, scene }: Project, index: number): Place | undefined {
  const first =
    scene.outline.states[index + 1]?.parent === index ? places.states[index + 1] : undefined;
  return first && { file: first.file, path: first.path.slice(0, -1) };
}

function StateSection({ editor, index }: { editor: Editor; index: number }): JSX.Element | null {
  const { project, session } = editor;
  const [state, place] = [project.scene.outline.states[index], project.places.states[index]];
  if (!state || !place) return null;
  const inner = statesOfGroup(project, index);
  const nameProblems = project.findings.filter((each) => same(below(place, "name"), each.place));
  return (
    <section class="panel" aria-label="State">
      <h2>{state.isGroup ? "Group" : "State"}</h2>
      <TextInput
        label="name"
        value={String(editor.draft.value.read(below(place, "name")))}
        commit={(name) => editor.restructure((now) => rename(now, index, name))}
      />
      <Problems findings={nameProblems} />
      <div class="row">
        <Action name="Request" act={() => session.play("request", { name: state.name })} />
        <Action name="Focus" act={() => session.setView(project.scene.folded, index)} />
        {inner && (
          <Action name="Add state" act={() => editor.restructure((now) => addState(now, inner))} />
        )}
        <Action name="Group" act={() => editor.restructure((now) => group(now, [index]))} />
        <Action name="Delete" act={() => editor.restructure((now) => erase(now, [place]))} />
      </div>
      {blendSpacesIn(editor.draft.value.read(place), place).map((space) => (
        <BlendPad key={keyOf(space)} editor={editor} place={space} />
      ))}
      {!state.isGroup && <ClipStrip editor={editor} state={index} />}
      <WholeForm
        editor={editor}
        place={place}
        label="the state"
        pinned={state.isGroup ? [] : ["loop"]}
        hidden={["name", "states", "transitions"]}
      />
      {state.exits.length > 0 && <h2>Exits</h2>}
      <TransitionLinks editor={editor} transitions={state.exits} />
    </section>
  );
}

function TransitionSection({
  editor,
  index,
}: {
  editor: Editor;
  index: number;
}): JSX.Element | null {
  const { places, scene } = editor.project;
  const [transition, place] = [scene.outline.transitions[index], places.transitions[index]];
  if (!transition || !place) return null;
  return (
    <section class="panel" aria-label="Transition">
      <h2>Transition</h2>
      <div class="row">
        <h3>{transition.name.replace(" -> ", " → ")}</h3>
        <Action name="Delete" act={() => editor.restructure((now) => erase(now, [place]))} />
      </div>
      {transition.from !== null && (
        <ClipStrip
          editor={editor}
          state={transition.from}
          exit={{ place, window: transition.window }}
        />
      )}
      <WholeForm
        editor={editor}
        place={place}
        label="the transition"
        pinned={["window", "duration", "when", "auto", "interrupt"]}
      />
    </section>
  );
}

function FileSection({ editor, file }: { editor: Editor; file: string }): JSX.Element {
  const place = { file, path: [] };
  return (
    <section class="panel" aria-label={baseName(file)}>
      <div class="row">
        <h3>{baseName(file)}</h3>
        <Action
          name="Add state"
          act={() => editor.restructure((now) => addState(now, below(place, "states")))}
        />
      </div>
      <details open={editor.selection.value.some((each) => same(each, place))}>
        <summary>Variables, clips and settings</summary>
        <WholeForm
          editor={editor}
          place={place}
          label="the file"
          hidden={["states", "transitions", "version"]}
        />
      </details>
    </section>
  );
}

function Contents({ editor }: { editor: Editor }): JSX.Element {
  const { documents, loads } = editor.project;
  const [states, transitions] = [editor.selectedStates.value, editor.selectedTransitions.value];
  if (!loads && !documents.some((each) => each.isEdited)) {
    return <p class="panel hint">The file on disk has errors. Mend them there, and it reloads.</p>;
  }
  if (states.length > 1) {
    return (
      <section class="panel" aria-label="States">
        <h2>{states.length} states</h2>
        <div class="row">
          <Action name="Group" act={() => editor.restructure((now) => group(now, states))} />
          <Action name="Delete" act={() => eraseSelection(editor)} />
        </div>
      </section>
    );
  }
  return (
    <>
      {states.map((index) => (
        <StateSection key={index} editor={editor} index={index} />
      ))}
      {transitions.map((index) => (
        <TransitionSection key={index} editor={editor} index={index} />
      ))}
      {states.length + transitions.length === 0 && (
        <>
          <p class="panel hint">
            Click a state or an arrow to edit it; Shift adds states. Drag from one state to another
            to connect them.
          </p>
          {documents.map(({ file }) => (
            <FileSection key={file} editor={editor} file={file} />
          ))}
        </>
      )}
    </>
  );
}

function eraseSelection(editor: Editor): void {
  const places = editor.selection.value.filter(({ path }) => path.length > 0);
  if (editor.isEditing.value && places.length > 0) editor.restructure((now) => erase(now, places));
}

/** The forms for whatever is selected. */
export function Inspector({ editor }: { editor: Editor }): JSX.Element | null {
  useKeys({ Delete: () => eraseSelection(editor), Escape: () => editor.selectStates([]) });
  if (!editor.isEditing.value) return null;
  return (
    <aside class="right" aria-label="Inspector">
      <Contents editor={editor} />
    </aside>
  );
}

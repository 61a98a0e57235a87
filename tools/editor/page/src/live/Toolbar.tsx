import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import type { Editor } from "../edit/editor";
import { useKeys } from "../hooks";
import { Search } from "./Search";

function SaveScenario({ editor }: { editor: Editor }): JSX.Element {
  const isNaming = useSignal(false);
  const show = (naming: boolean): void => {
    isNaming.value = naming;
  };
  if (!isNaming.value) {
    return (
      <button
        type="button"
        title="Save what was played, beside the graph"
        onClick={() => show(true)}
      >
        Save as scenario
      </button>
    );
  }
  const onKey = (event: JSX.TargetedKeyboardEvent<HTMLInputElement>): void => {
    if (event.key === "Enter") editor.saveScenario(event.currentTarget.value);
    if (event.key === "Enter" || event.key === "Escape") event.currentTarget.blur();
  };
  return (
    <input
      ref={(input) => input?.focus()}
      aria-label="Scenario name"
      placeholder="Name, then Enter"
      onKeyDown={onKey}
      onBlur={() => show(false)}
    />
  );
}

export function Toolbar({ editor }: { editor: Editor }): JSX.Element {
  const { title, documents } = editor.session.project.value;
  const isEdited = documents.some((each) => each.isEdited);
  document.title = `${isEdited ? "• " : ""}${title} · segue`;
  const setEditing = (editing: boolean): void => {
    editor.isEditing.value = editing;
  };
  useKeys({
    e: () => setEditing(!editor.isEditing.value),
    "Ctrl+z": () => editor.undo(),
    "Ctrl+Shift+z": () => editor.redo(),
    "Ctrl+y": () => editor.redo(),
    "Ctrl+s": () => editor.save(),
  });
  return (
    <header>
      <h1>
        segue <span>{title}</span>
      </h1>
      <div class="joined" title="E switches">
        <button
          type="button"
          aria-pressed={!editor.isEditing.value}
          onClick={() => setEditing(false)}
        >
          Try
        </button>
        <button
          type="button"
          aria-pressed={editor.isEditing.value}
          onClick={() => setEditing(true)}
        >
          Edit
        </button>
      </div>
      <Search editor={editor} />
      <div class="joined">
        <button
          type="button"
          disabled={editor.past.value.length === 0}
          onClick={() => editor.undo()}
        >
          Undo
        </button>
        <button
          type="button"
          disabled={editor.future.value.length === 0}
          onClick={() => editor.redo()}
        >
          Redo
        </button>
      </div>
      <SaveScenario editor={editor} />
      <button type="button" class="primary" disabled={!isEdited} onClick={() => editor.save()}>
        {isEdited ? "Save" : "Saved"}
      </button>
    </header>
  );
}

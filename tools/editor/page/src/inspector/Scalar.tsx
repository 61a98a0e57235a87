import type { JSX } from "preact";
import type { Editor } from "../edit/editor";
import type { Place } from "../protocol";
import { choicesFor, type Schema } from "./schema";
import { TextInput } from "./TextInput";

export interface ValueProps {
  editor: Editor;
  place: Place;
  form: Schema;
  label: string;
  /** Emptying it removes the field. */
  isOptional?: boolean;
}

/** The control for a boolean, a number, a word or a text. */
export function Scalar({ editor, place, form, label, isOptional }: ValueProps): JSX.Element {
  const value = editor.draft.value.read(place);
  if (form.type === "boolean") {
    const toggle = (): Promise<void> => editor.set(place, value !== true);
    return <input type="checkbox" aria-label={label} checked={value === true} onChange={toggle} />;
  }
  if (form.enum) {
    return (
      <select
        aria-label={label}
        value={String(value ?? "")}
        onChange={(event) => editor.set(place, event.currentTarget.value)}
      >
        {value === undefined && <option value="">default</option>}
        {form.enum.map((word) => (
          <option key={word}>{word}</option>
        ))}
      </select>
    );
  }
  const isNumber = form.type !== "string";
  const commit = (text: string): Promise<void> =>
    editor.set(place, text === "" && isOptional ? undefined : isNumber ? Number(text) : text);
  return (
    <TextInput
      label={label}
      value={String(value ?? "")}
      type={isNumber ? "number" : undefined}
      placeholder={isOptional ? "default" : undefined}
      choices={choicesFor(form, editor.project.scene.outline)}
      commit={commit}
    />
  );
}

// Forms made from the JSON Schema, so that every field, a plugin's too, can be edited.

import type { ComponentChildren, JSX } from "preact";
import type { Editor } from "../edit/editor";
import { isObject, type Json } from "../edit/json";
import { below, holds, same } from "../edit/places";
import { severity } from "../live/Findings";
import type { Finding, Place } from "../protocol";
import { Scalar, type ValueProps } from "./Scalar";
import { formName, formOf, formsOf, isPair, memberOf, type Schema, sample } from "./schema";
import { TextInput } from "./TextInput";

function fresh(editor: Editor, schema: Schema): Json {
  return sample(editor.schema, schema, editor.project.scene.outline);
}

export function Problems({ findings }: { findings: Finding[] }): JSX.Element {
  return (
    <>
      {findings.map((finding) => (
        <p key={finding.message} class={`finding ${severity([finding])}`}>
          {finding.message}
        </p>
      ))}
    </>
  );
}

function Pair({ editor, place, form, label }: ValueProps): JSX.Element {
  return (
    <>
      {[0, 1].map((i) => (
        <Scalar
          key={i}
          editor={editor}
          place={below(place, i)}
          form={form.items ?? {}}
          label={`${label} ${i + 1}`}
        />
      ))}
    </>
  );
}

function FormChoice({
  editor,
  place,
  form,
  label,
  forms,
}: ValueProps & { forms: Schema[] }): JSX.Element {
  return (
    <select
      class="form-choice"
      aria-label={`form of ${label}`}
      title={`Written as: ${formName(form)}`}
      value={forms.indexOf(form)}
      onChange={(event) =>
        editor.set(place, fresh(editor, forms[event.currentTarget.selectedIndex] ?? {}))
      }
    >
      {forms.map((each, i) => (
        <option key={each} value={i} title={each.description}>
          {formName(each)}
        </option>
      ))}
    </select>
  );
}

interface FieldProps {
  editor: Editor;
  place: Place;
  schema: Schema;
  title: ComponentChildren;
  isOptional: boolean;
}

function Field({ editor, place, schema, title, isOptional }: FieldProps): JSX.Element {
  const value = editor.draft.value.read(place);
  const forms = formsOf(editor.schema, schema);
  const form = formOf(forms, value);
  const label = place.path.slice(typeof place.path.at(-1) === "number" ? -2 : -1).join(" ");
  const props = { editor, place, form, label };
  const isNested = !isPair(form) && (form.type === "array" || form.type === "object");
  const isAbout = isNested ? same : holds;
  return (
    <>
      <div class={isNested ? "field nested" : "field"} title={schema.description}>
        <span>{title}</span>
        {isPair(form) && <Pair {...props} />}
        {!isPair(form) && !isNested && <Scalar {...props} isOptional={isOptional} />}
        {forms.length > 1 && <FormChoice {...props} forms={forms} />}
        {isOptional && value !== undefined && (
          <button
            type="button"
            class="quiet remove"
            aria-label={`Remove ${label}`}
            onClick={() => editor.set(place, undefined)}
          >
            ×
          </button>
        )}
      </div>
      <Problems findings={editor.project.findings.filter((each) => isAbout(place, each.place))} />
      {isNested && (
        <div class="inner">
          {form.type === "array" ? (
            <List {...props} />
          ) : form.properties ? (
            <Fields {...props} />
          ) : (
            <Entries {...props} />
          )}
        </div>
      )}
    </>
  );
}

function List({ editor, place, form, label }: ValueProps): JSX.Element {
  const schema = memberOf(form, 0);
  const indices = [...Array(editor.draft.value.lengthOf(place)).keys()];
  const add = (): Promise<void> =>
    editor.change((draft) => draft.append(place, fresh(editor, schema)));
  return (
    <>
      {indices.map((i) => (
        <Field
          key={i}
          editor={editor}
          place={below(place, i)}
          schema={schema}
          title={i + 1}
          isOptional={true}
        />
      ))}
      <button type="button" class="quiet add" aria-label={`Add to ${label}`} onClick={add}>
        + item
      </button>
    </>
  );
}

function keysAt(editor: Editor, place: Place): string[] {
  const value = editor.draft.value.read(place);
  return isObject(value) ? Object.keys(value) : [];
}

/** An object whose keys are the user's own. */
function Entries({ editor, place, form, label }: ValueProps): JSX.Element {
  const keys = keysAt(editor, place);
  const schema = memberOf(form, "");
  const title = (key: string): JSX.Element => (
    <TextInput
      label={`name of ${key}`}
      value={key}
      commit={(name) => editor.change((draft) => draft.renameKey(below(place, key), name))}
    />
  );
  const add = (key: string): unknown =>
    key && !keys.includes(key) && editor.set(below(place, key), fresh(editor, schema));
  return (
    <>
      {keys.map((key) => (
        <Field
          key={key}
          editor={editor}
          place={below(place, key)}
          schema={schema}
          title={title(key)}
          isOptional={true}
        />
      ))}
      <TextInput label={`Add to ${label}`} value="" placeholder="+ name" commit={add} />
    </>
  );
}

interface FieldsProps extends ValueProps {
  /** Shown even while they are left out. */
  pinned?: string[];
  /** Edited by other means. */
  hidden?: string[];
}

/** An object's fields: those that it has, and a menu of the others. */
export function Fields({
  editor,
  place,
  form,
  label,
  pinned = [],
  hidden = [],
}: FieldsProps): JSX.Element {
  const isOpen = (key: string): boolean =>
    !hidden.includes(key) && memberOf(form, key).const === undefined;
  const shown = [
    ...new Set([...(form.required ?? []), ...pinned, ...keysAt(editor, place)]),
  ].filter(isOpen);
  const others = Object.keys(form.properties ?? {}).filter(
    (key) => isOpen(key) && !shown.includes(key),
  );
  const add = (event: JSX.TargetedEvent<HTMLSelectElement>): void => {
    const key = event.currentTarget.value;
    event.currentTarget.value = "";
    editor.set(below(place, key), fresh(editor, memberOf(form, key)));
  };
  return (
    <>
      {shown.map((key) => (
        <Field
          key={key}
          editor={editor}
          place={below(place, key)}
          schema={memberOf(form, key)}
          title={key}
          isOptional={!form.required?.includes(key)}
        />
      ))}
      {others.length > 0 && (
        <select class="quiet add" aria-label={`Add a field to ${label}`} onChange={add}>
          <option value="">+ field</option>
          {others.map((key) => (
            <option key={key} title={memberOf(form, key).description}>
              {key}
            </option>
          ))}
        </select>
      )}
    </>
  );
}

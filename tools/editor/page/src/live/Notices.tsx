import { useSignalEffect } from "@preact/signals";
import type { JSX } from "preact";
import type { Editor } from "../edit/editor";
import { baseName } from "./connection";

const millisecondsShown = 7000;

export function Notices({ editor }: { editor: Editor }): JSX.Element {
  const { notice, project, isConnected } = editor.session;
  useSignalEffect(() => {
    if (!notice.value) return;
    const timer = setTimeout(() => {
      notice.value = null;
    }, millisecondsShown);
    return () => clearTimeout(timer);
  });
  const conflict = project.value.documents.find((each) => each.conflict);
  return (
    <div class="notices" role="alert">
      {!isConnected.value && <p class="problem">segue edit is not answering.</p>}
      {!project.value.loads && (
        <p class="problem">The graph has errors, so its last good version is playing.</p>
      )}
      {conflict && (
        <p class="problem">
          {baseName(conflict.file)} has changed on disk, so your edits cannot be saved over it.
          <button type="button" onClick={() => editor.discard()}>
            Discard my edits and load it
          </button>
        </p>
      )}
      {notice.value && <p class={notice.value.isProblem ? "problem" : ""}>{notice.value.text}</p>}
    </div>
  );
}

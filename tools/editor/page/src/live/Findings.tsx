import type { JSX } from "preact";
import type { Editor } from "../edit/editor";
import type { Finding } from "../protocol";
import { baseName } from "./connection";

export function severity(findings: Finding[]): string {
  return findings.some((finding) => finding.isError) ? "error" : "warning";
}

/** The loader's errors and the checker's warnings. A click goes to the place. */
export function Findings({ editor }: { editor: Editor }): JSX.Element | null {
  const { findings } = editor.session.project.value;
  if (findings.length === 0) return null;
  return (
    <section class="panel" aria-label="Findings">
      <h2>Findings</h2>
      {findings.slice(0, 100).map((finding) => (
        <button
          key={finding}
          type="button"
          class={`finding ${severity([finding])}`}
          onClick={() => editor.inspect(finding.place)}
        >
          {finding.message}
          <small>
            {finding.code} · {baseName(finding.place.file)}:{finding.line}
          </small>
        </button>
      ))}
      {findings.length > 100 && <p>And {findings.length - 100} more.</p>}
    </section>
  );
}

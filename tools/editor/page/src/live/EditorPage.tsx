import type { JSX } from "preact";
import { CharacterView } from "../character/CharacterView";
import type { Editor } from "../edit/editor";
import { Inspector } from "../inspector/Inspector";
import { Mix } from "../panels/Mix";
import { Waiting } from "../panels/Waiting";
import { Timeline } from "../timeline/Timeline";
import { Transport } from "../timeline/Transport";
import { Findings } from "./Findings";
import { LiveGraph } from "./LiveGraph";
import { Notices } from "./Notices";
import { Toolbar } from "./Toolbar";
import { Variables } from "./Variables";

export function EditorPage({ editor }: { editor: Editor }): JSX.Element {
  const { session } = editor;
  return (
    <>
      <Toolbar editor={editor} />
      <aside class="left">
        <div class="stage">
          <CharacterView show={session} />
          <Mix show={session} />
        </div>
        <div class="panels">
          <Waiting show={session} cancel={(name) => session.play("cancel", { name })} />
          <Variables session={session} />
          <Findings editor={editor} />
        </div>
      </aside>
      <LiveGraph editor={editor} />
      <Inspector editor={editor} />
      <footer>
        <Transport show={session}>
          <button type="button" onClick={() => session.play("restart", {})}>
            Restart
          </button>
        </Transport>
        <Timeline show={session} span={12} hasExpectations={false} />
      </footer>
      <Notices editor={editor} />
    </>
  );
}

import { render } from "preact";
import { Editor } from "./edit/editor";
import { EditorPage } from "./live/EditorPage";
import { ReplayPage } from "./replay/ReplayPage";
import { Reel } from "./replay/reel";

const page = document.getElementById("page") ?? document.body;
const recording = document.getElementById("replay")?.textContent;

if (recording) {
  render(<ReplayPage reel={new Reel(JSON.parse(recording))} />, page);
} else {
  render(<EditorPage editor={await Editor.open()} />, page);
}

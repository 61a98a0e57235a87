import { useComputed } from "@preact/signals";
import type { JSX } from "preact";
import { CharacterView } from "../character/CharacterView";
import { GraphView, useDrawing } from "../graph/GraphView";
import { rounded, secondsText } from "../numbers";
import { Mix } from "../panels/Mix";
import { Waiting } from "../panels/Waiting";
import type { Mark, Recording } from "../protocol";
import { Timeline } from "../timeline/Timeline";
import { Transport } from "../timeline/Transport";
import type { Reel } from "./reel";

function Verdict({ recording: { held, failed } }: { recording: Recording }): JSX.Element {
  if (failed > 0)
    return (
      <span class="verdict failed">
        ✗ {failed} failed, {held} held
      </span>
    );
  if (held === 0) return <span class="verdict">No expectations</span>;
  return <span class="verdict held">✓ {held} held</span>;
}

function Values({ reel }: { reel: Reel }): JSX.Element | null {
  const { variables } = reel.scene.value.outline;
  if (variables.length === 0) return null;
  return (
    <section class="panel" aria-label="Variables">
      <h2>Variables</h2>
      {reel.frame.value.values.map((value, i) => (
        <p key={variables[i]?.name} class="field">
          <span>{variables[i]?.name}</span>
          <b>{String(typeof value === "number" ? rounded(value, 4) : value)}</b>
        </p>
      ))}
    </section>
  );
}

function Step({ reel, mark }: { reel: Reel; mark: Mark }): JSX.Element {
  const classes = useComputed(
    () => `${mark.kind} ${mark.time > reel.frame.value.time ? "ahead" : ""}`,
  );
  return (
    <button type="button" class={classes} onClick={() => reel.goTo(mark)}>
      <time>{secondsText(mark.time)}</time>
      <span>{mark.text}</span>
    </button>
  );
}

function Script({ reel }: { reel: Reel }): JSX.Element {
  const { marks, marksLeftOut } = reel.recording;
  const showFailure = (list: Element | null): void =>
    list?.querySelector(".failed")?.scrollIntoView({ block: "center" });
  return (
    <section class="panel script" aria-label="Scenario" ref={showFailure}>
      <h2>Scenario</h2>
      {marks
        .filter((mark) => mark.kind !== "event")
        .map((mark) => (
          <Step key={mark} reel={reel} mark={mark} />
        ))}
      {marksLeftOut > 0 && <p>{marksLeftOut} later events and commands are left out.</p>}
    </section>
  );
}

export function ReplayPage({ reel }: { reel: Reel }): JSX.Element {
  const drawing = useDrawing(reel);
  document.title = `${reel.recording.title} · segue`;
  return (
    <>
      <header>
        <h1>
          segue <span>{reel.recording.title}</span>
        </h1>
        <Verdict recording={reel.recording} />
      </header>
      <aside class="left">
        <div class="stage">
          <CharacterView show={reel} />
          <Mix show={reel} />
        </div>
        <div class="panels">
          <Waiting show={reel} />
          <Values reel={reel} />
        </div>
      </aside>
      <GraphView show={reel} drawing={drawing} />
      <aside class="right narrow">
        <Script reel={reel} />
      </aside>
      <footer>
        <Transport show={reel} />
        <Timeline show={reel} span={Math.max(1.03 * reel.tape.end, 0.1)} hasExpectations={true} />
      </footer>
    </>
  );
}

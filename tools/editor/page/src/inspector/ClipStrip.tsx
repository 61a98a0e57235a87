import { useComputed, useSignal } from "@preact/signals";
import type { JSX, RefObject } from "preact";
import { useRef } from "preact/hooks";
import { fractionIn } from "../drag";
import type { Editor } from "../edit/editor";
import { isObject } from "../edit/json";
import { below } from "../edit/places";
import { clamp, percent, rounded, secondsText } from "../numbers";
import type { Clip, ClipEvent, Place } from "../protocol";
import { Handle } from "./Handle";

type Ends = [number, number];

interface RangeProps {
  track: RefObject<Element>;
  kind: "window" | "event";
  /** One for an instant, or two. */
  labels: string[];
  ends: Ends;
  caption?: string;
  /** Without it, nothing can be moved. */
  commit?: ((ends: Ends, moved: number) => Promise<void>) | undefined;
}

/** An instant or a stretch of a clip, whose ends can be dragged. It may wrap round the loop. */
function Range({ track, kind, labels, ends: written, caption, commit }: RangeProps): JSX.Element {
  const dragged = useSignal<Ends | null>(null);
  const ends = dragged.value ?? written;
  const move = async (end: number, phase: number, isDone: boolean): Promise<void> => {
    const next: Ends = [...ends];
    next[end] = clamp(rounded(phase, 2), 0, 1);
    dragged.value = next;
    if (!isDone) return;
    await commit?.(next, end);
    if (dragged.value === next) dragged.value = null;
  };
  const [from, to] = ends;
  const stretches: Ends[] =
    from <= to
      ? [ends]
      : [
          [from, 1],
          [0, to],
        ];
  const last = ends[labels.length - 1] ?? 0;
  const beside = last > 0.55 ? { right: percent(1 - from) } : { left: percent(last) };
  return (
    <div class={`range ${kind}`}>
      {labels.length > 1 &&
        stretches.map(([a, b]) => (
          <i key={a} style={{ left: percent(a), width: percent(b - a) }} />
        ))}
      {labels.map((label, end) => {
        const phase = ends[end] ?? 0;
        if (!commit) return <b key={label} class="handle fixed" style={{ left: percent(phase) }} />;
        return (
          <Handle
            key={label}
            class={kind}
            label={label}
            style={{ left: percent(phase) }}
            drag={(event, isLetGo) => move(end, fractionIn(track.current, event)[0], isLetGo)}
            nudge={(right) => move(end, phase + right / 100, true)}
          />
        );
      })}
      <small style={kind === "window" ? { top: 28 } : beside}>
        {caption}{" "}
        {ends
          .slice(0, labels.length)
          .map((phase) => rounded(phase, 2))
          .join(" to ")}
      </small>
    </div>
  );
}

function eventLists(editor: Editor, clip: Clip): Place[] {
  return editor.project.documents.map(({ file }) => ({
    file,
    path: ["clips", clip.name, "events"],
  }));
}

/** Where a graph file gives an event. One that comes with the asset has no such place. */
function placeOf(editor: Editor, clip: Clip, event: ClipEvent): Place | undefined {
  for (const list of eventLists(editor, clip)) {
    const items = editor.draft.value.read(list);
    const at = Array.isArray(items)
      ? items.findIndex(
          (item) => isObject(item) && item.name === event.name && item.at === event.at,
        )
      : -1;
    if (at >= 0) return below(list, at);
  }
  return undefined;
}

function EventRange(props: {
  editor: Editor;
  clip: Clip;
  event: ClipEvent;
  track: RefObject<Element>;
}): JSX.Element {
  const { editor, clip, event, track } = props;
  const place = placeOf(editor, clip, event);
  return (
    <Range
      track={track}
      kind="event"
      caption={event.name}
      labels={
        event.until === null
          ? [`Event ${event.name}`]
          : [`Start of ${event.name}`, `End of ${event.name}`]
      }
      ends={[event.at, event.until ?? event.at]}
      commit={
        place && ((ends, moved) => editor.set(below(place, moved ? "until" : "at"), ends[moved]))
      }
    />
  );
}

interface Props {
  editor: Editor;
  state: number;
  /** A transition out of the state, whose window it shows. */
  exit?: { place: Place; window: Ends } | undefined;
}

/** A state's clip from end to end, with its events, a window and the playhead. */
export function ClipStrip({ editor, state, exit }: Props): JSX.Element | null {
  const track = useRef<HTMLDivElement>(null);
  const chosen = useSignal(0);
  const playhead = useComputed(() => {
    const machine = editor.session.frame.value.machines.find(({ current }) => current === state);
    return machine ? `left: ${percent(machine.phase)}` : "display: none";
  });
  const { states, clips: all } = editor.project.scene.outline;
  const clips = states[state]?.clips.flatMap((clip) => all[clip] ?? []) ?? [];
  const clip = clips[chosen.value] ?? clips[0];
  if (!clip && !exit) return null;
  const addEvent = (to: Clip): Promise<void> =>
    editor.change((draft) => {
      const lists = eventLists(editor, to);
      const own = lists.find(({ file }) => file === editor.project.places.states[state]?.file);
      const list = lists.find((each) => draft.read(each)) ?? own;
      if (list) draft.append(list, { name: `event_${to.events.length + 1}`, at: 0.5 });
    });
  return (
    <div class="clip-strip">
      {clip && (
        <p class="row">
          <select
            class="quiet"
            aria-label="Clip shown"
            disabled={clips.length === 1}
            onChange={(event) => {
              chosen.value = event.currentTarget.selectedIndex;
            }}
          >
            {clips.map(({ name, duration }) => (
              <option key={name}>
                {name} · {secondsText(duration)}
              </option>
            ))}
          </select>
          <button type="button" class="quiet add" onClick={() => addEvent(clip)}>
            + event
          </button>
        </p>
      )}
      <div ref={track} class="track">
        {exit && (
          <Range
            track={track}
            kind="window"
            caption="window"
            labels={["Window opens", "Window closes"]}
            ends={exit.window}
            commit={(ends) =>
              editor.set(
                below(exit.place, "window"),
                ends.map((end) => rounded(end, 3)),
              )
            }
          />
        )}
        {clip?.events.map((event, i) => (
          <EventRange key={`${clip.name} ${i}`} {...{ editor, clip, event, track }} />
        ))}
        <i class="cursor" style={playhead} />
      </div>
    </div>
  );
}

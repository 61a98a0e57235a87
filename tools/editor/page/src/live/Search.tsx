import { useComputed, useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import type { Editor } from "../edit/editor";
import { useKeys } from "../hooks";
import { clamp } from "../numbers";
import type { Outline } from "../protocol";

interface Match {
  state: number;
  name: string;
  clips: string;
}

const mostMatches = 12;

/** The states whose names, or whose clips' names, hold every word. Short names come first. */
function search({ states, clips }: Outline, query: string): Match[] {
  const words = query.toLowerCase().match(/\S+/g);
  if (!words) return [];
  return states
    .flatMap(({ name, isBuiltIn, clips: played }, state) =>
      isBuiltIn ? [] : { state, name, clips: played.map((clip) => clips[clip]?.name).join(", ") },
    )
    .filter((each) =>
      words.every((word) => `${each.name} ${each.clips}`.toLowerCase().includes(word)),
    )
    .sort((a, b) => a.name.length - b.name.length)
    .slice(0, mostMatches);
}

export function Search({ editor }: { editor: Editor }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const query = useSignal("");
  const chosen = useSignal(0);
  const matches = useComputed(() => search(editor.session.scene.value.outline, query.value));
  useKeys({ "/": () => input.current?.focus() });
  const pick = (match: Match | undefined): void => {
    query.value = "";
    input.current?.blur();
    if (match) editor.reveal(match.state);
  };
  const onKey = ({ key }: KeyboardEvent): void => {
    const step = Number(key === "ArrowDown") - Number(key === "ArrowUp");
    chosen.value = clamp(chosen.value + step, 0, Math.max(matches.value.length - 1, 0));
    if (key === "Enter") pick(matches.value[chosen.value]);
    if (key === "Escape") pick(undefined);
  };
  return (
    <div class="search">
      <input
        ref={input}
        type="search"
        aria-label="Search"
        placeholder="Find a state or clip  ( / )"
        value={query}
        onKeyDown={onKey}
        onInput={(event) => {
          query.value = event.currentTarget.value;
          chosen.value = 0;
        }}
      />
      {query.value.trim() && (
        <div class="matches">
          {matches.value.map((match, i) => (
            <button
              key={match.state}
              type="button"
              class={i === chosen.value ? "chosen" : ""}
              onClick={() => pick(match)}
            >
              {match.name} <small>{match.clips}</small>
            </button>
          ))}
          {matches.value.length === 0 && <p>Nothing matches.</p>}
        </div>
      )}
    </div>
  );
}

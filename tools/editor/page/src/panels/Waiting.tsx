import type { JSX } from "preact";
import { secondsText } from "../numbers";
import type { Hop, Machine, Outline, Plan } from "../protocol";
import { arrivalText, type Show, stateName } from "../show";

interface Props {
  show: Show;
  cancel?: (graph: string) => void;
}

function Exit({ outline, hop }: { outline: Outline; hop: Hop }): JSX.Element {
  return (
    <li>
      <b>→ {stateName(outline, hop.to)}</b> {hop.why}
      {hop.starts !== null && hop.starts > 0 && <time> in {secondsText(hop.starts)}</time>}
    </li>
  );
}

function Request({ outline, plan }: { outline: Outline; plan: Plan }): JSX.Element {
  const [next] = plan.hops;
  return (
    <div class={`request ${plan.status}`}>
      <p>
        Heading for <b>{stateName(outline, plan.target)}</b> <time>{arrivalText(plan)}</time>
      </p>
      <ul>
        {plan.why && <li>{plan.why}</li>}
        {next && <Exit outline={outline} hop={next} />}
      </ul>
    </div>
  );
}

function Exits({ outline, machine }: { outline: Outline; machine: Machine }): JSX.Element {
  return (
    <ul class="exits">
      {machine.exits.map((hop) => (
        <Exit key={hop.transition} outline={outline} hop={hop} />
      ))}
      {machine.exits.length === 0 && <li>No transition leaves this state.</li>}
    </ul>
  );
}

/** For each graph: where it is, where it is heading, and what it is waiting for. */
export function Waiting({ show, cancel }: Props): JSX.Element {
  const { outline } = show.scene.value;
  return (
    <section class="panel" aria-label="Now">
      <h2>Now</h2>
      {show.frame.value.machines.map((machine, graph) => {
        const name = outline.graphs[graph] ?? "";
        return (
          <div key={name} class="machine">
            <details>
              <summary title="What holds each of its exits">
                {name} <b data-current={name}>{stateName(outline, machine.current)}</b>
              </summary>
              <Exits outline={outline} machine={machine} />
            </details>
            {machine.plan && cancel && (
              <button type="button" class="quiet cancel" onClick={() => cancel(name)}>
                Cancel
              </button>
            )}
            {machine.plan && <Request outline={outline} plan={machine.plan} />}
          </div>
        );
      })}
    </section>
  );
}

import type { Hop } from "../protocol";

export interface Rectangle {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A state or group. It stands for the states from `state` up to `end`. */
export interface Box extends Rectangle {
  element: Element;
  state: number;
  end: number;
  isOpenGroup: boolean;
  /** Where a route's time hides no arrowhead. */
  time: { x: number; y: number; hangsLeft: boolean };
}

/** An arrow, caption or badge, for transitions that leave the states from `from` up to `until`. */
interface Way {
  element: Element;
  transitions: number[];
  from: number;
  until: number;
}

export type Hit =
  | { kind: "state" | "fold"; box: Box }
  | { kind: "way"; transitions: number[] }
  | { kind: "nothing" };

export function parseSvg(svg: string): Element {
  return document.adoptNode(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
}

function numberIn(element: Element | undefined, attribute: string): number {
  return Number(element?.getAttribute(attribute));
}

function numbersIn(element: Element, attribute: string): number[] {
  return (element.getAttribute(attribute) ?? "").split(" ").map(Number);
}

function readBox(element: Element): Box {
  const frame = [...element.querySelectorAll(".frame")].at(-1);
  const [x = 0, y = 0, hangsLeft] = numbersIn(element, "data-time");
  return {
    element,
    state: numberIn(element, "data-state"),
    end: numberIn(element, "data-end"),
    isOpenGroup: element.classList.contains("group"),
    time: { x, y, hangsLeft: hangsLeft === 1 },
    x: numberIn(frame, "x"),
    y: numberIn(frame, "y"),
    width: numberIn(frame, "width"),
    height: numberIn(frame, "height"),
  };
}

function readWay(element: Element): Way {
  return {
    element,
    transitions: numbersIn(element, "data-transitions"),
    from: numberIn(element, "data-from"),
    until: numberIn(element, "data-until"),
  };
}

/** The SVG that the C++ side drew, and what its parts stand for. */
export class Drawing {
  readonly root: Element;
  readonly bounds: Rectangle;
  private readonly boxes: Box[];
  private readonly ways: Way[];
  private readonly marked = new Map<string, Element[]>();

  constructor(svg: string | null) {
    this.root = parseSvg(svg ?? '<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>');
    const [width, height] = [numberIn(this.root, "width"), numberIn(this.root, "height")];
    this.bounds = { x: 0, y: 0, width, height };
    this.boxes = [...this.root.querySelectorAll("[data-state]")].map(readBox);
    this.ways = [...this.root.querySelectorAll("[data-transitions]")].map(readWay);
  }

  /** A state's own box, or that of the folded group that hides it. */
  boxOf(state: number | null): Box | undefined {
    if (state === null) return undefined;
    return this.boxes.find(
      (box) => box.state === state || (!box.isOpenGroup && box.state < state && state < box.end),
    );
  }

  outerGroups(): Box[] {
    const groups = this.boxes.filter((box) => box.isOpenGroup);
    return groups.filter(
      ({ state }) => !groups.some((box) => box.state < state && state < box.end),
    );
  }

  ofStates(states: (number | null)[]): Element[] {
    return states.flatMap((state) => this.boxOf(state)?.element ?? []);
  }

  ofHops(hops: Hop[]): Element[] {
    const takes = (way: Way, hop: Hop): boolean =>
      way.from <= hop.from && hop.from < way.until && way.transitions.includes(hop.transition);
    return this.ways.filter((way) => hops.some((hop) => takes(way, hop))).map((way) => way.element);
  }

  ofTransitions(transitions: number[]): Element[] {
    return this.ways
      .filter((way) => way.transitions.some((each) => transitions.includes(each)))
      .map((way) => way.element);
  }

  /** Gives a class to these elements and no others. */
  mark(name: string, elements: Element[]): void {
    for (const old of this.marked.get(name) ?? []) {
      if (!elements.includes(old)) old.classList.remove(name);
    }
    for (const element of elements) element.classList.toggle(name, true);
    this.marked.set(name, elements);
  }

  hit(target: EventTarget | null): Hit {
    if (!(target instanceof Element)) return { kind: "nothing" };
    const box = this.boxes.find((each) => each.element.contains(target));
    const way = this.ways.find((each) => each.element.contains(target));
    if (way) return { kind: "way", transitions: way.transitions };
    if (box) return { kind: target.matches(".fold") ? "fold" : "state", box };
    return { kind: "nothing" };
  }

  /** What is written on the state or transition under the pointer, none of it cut short. */
  lettering(target: EventTarget | null): string[] {
    const hit = this.hit(target);
    if (hit.kind === "nothing" || (hit.kind !== "way" && hit.box.isOpenGroup)) return [];
    const parts = hit.kind === "way" ? this.ofTransitions(hit.transitions) : [hit.box.element];
    return parts
      .flatMap((part) => [...part.querySelectorAll("text")])
      .map((text) => (text.querySelector("title") ?? text).textContent ?? "");
  }

  /** The box under the pointer, even where that is over one of its badges. */
  boxAround(target: EventTarget | null): Box | undefined {
    return this.boxes.find((box) => target instanceof Node && box.element.contains(target));
  }
}

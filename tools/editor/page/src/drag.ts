export interface Drag {
  move(event: PointerEvent): void;
  /** `moved` is false for a plain click. */
  end?(event: PointerEvent, moved: boolean): void;
}

const slack = 3;

/** Follows the pointer from a press until it is released. */
export function follow(press: PointerEvent, drag: Drag): void {
  if (press.button !== 0) return;
  press.stopPropagation();
  const listening = new AbortController();
  const options = { signal: listening.signal };
  let moved = false;
  const onMove = (event: PointerEvent): void => {
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > slack;
    if (moved) drag.move(event);
  };
  const onRelease = (event: PointerEvent): void => {
    listening.abort();
    drag.end?.(event, moved);
  };
  addEventListener("pointermove", onMove, options);
  addEventListener("pointerup", onRelease, options);
  addEventListener("pointercancel", onRelease, options);
}

/** Where the pointer is across and down an element, from 0 to 1 inside it. */
export function fractionIn(element: Element | null, event: MouseEvent): [number, number] {
  const box = element?.getBoundingClientRect();
  if (!box) return [0, 0];
  return [(event.clientX - box.left) / box.width, (event.clientY - box.top) / box.height];
}

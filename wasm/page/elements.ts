export function element<E extends HTMLElement>(id: string, kind: new () => E): E {
  const found = document.getElementById(id);
  if (!(found instanceof kind)) throw new Error(`the page has no ${id}`);
  return found;
}

/** Puts words in an element. If they are good or bad news, it looks so. */
export function say(place: HTMLElement, text: string, isGood?: boolean): void {
  place.className = isGood === undefined ? "" : isGood ? "verdict" : "verdict bad";
  place.textContent = text;
}

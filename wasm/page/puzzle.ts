/** The upper half of the page: one puzzle, and its steps. */

import { element, say } from "./elements.js";
import { Helper } from "./helper.js";
import type { News } from "./messages.js";

/** The pause in typing after which the puzzle is looked at. */
const PAUSE_MILLISECONDS = 250;

const input = element("puzzle", HTMLTextAreaElement);
const verdict = element("verdict", HTMLElement);
const grade = element("grade", HTMLElement);
const picture = element("picture", HTMLElement);
const stepper = element("stepper", HTMLElement);
const slider = element("step", HTMLInputElement);
const reason = element("reason", HTMLElement);

const helper = new Helper(hear);
/** The puzzle, each step, and the solution. Their SVG is the library's, and has no text of the user's. */
let views: { svg: string; text: string }[] = [];
let pause: number | undefined;

function hear(news: News): void {
  if (news.kind === "example") {
    input.value = news.text;
    examine();
  } else if (news.kind === "progress") {
    say(verdict, news.text);
  } else if (news.kind === "error") {
    say(verdict, news.text, false);
  } else if (news.kind === "verdict") {
    say(verdict, news.text, news.isSound);
    say(grade, news.isRated ? "Rating it…" : "");
    picture.innerHTML = news.svg;
    views = [{ svg: news.svg, text: "The solution. Press Next to go through the steps from the start." }];
  } else if (news.kind === "steps") {
    const steps = news.steps.map(({ svg = "", technique, text }, nth) => ({
      svg,
      text: `Step ${nth + 1} of ${news.steps.length}, ${technique}: ${text}.`,
    }));
    views = [{ svg: news.puzzle, text: "The puzzle." }, ...steps, ...views];
    say(grade, news.grade);
    stepper.hidden = false;
    slider.max = String(views.length - 1);
    show(-1);
  }
}

/** The first view follows the last. */
function show(position: number): void {
  const nth = (position + views.length) % views.length;
  slider.valueAsNumber = nth;
  picture.innerHTML = views[nth]?.svg ?? "";
  say(reason, views[nth]?.text ?? "");
}

function examine(): void {
  for (const place of [verdict, grade, picture]) say(place, "");
  stepper.hidden = true;
  if (input.value.trim()) helper.start({ kind: "puzzle", text: input.value });
  else helper.stop();
}

export function attendToPuzzle(): void {
  input.oninput = () => {
    window.clearTimeout(pause);
    pause = window.setTimeout(examine, PAUSE_MILLISECONDS);
  };
  element("example", HTMLElement).onclick = () => helper.start({ kind: "example" });
  element("back", HTMLElement).onclick = () => show(slider.valueAsNumber - 1);
  element("next", HTMLElement).onclick = () => show(slider.valueAsNumber + 1);
  slider.oninput = () => show(slider.valueAsNumber);
}

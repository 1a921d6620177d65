/** The lower half of the page: the audit of a file. */

import { element, say } from "./elements.js";
import { Helper } from "./helper.js";
import type { News } from "./messages.js";

const chooser = element("file", HTMLInputElement);
const drop = element("drop", HTMLElement);
const working = element("working", HTMLElement);
const progress = element("progress", HTMLProgressElement);
const status = element("status", HTMLElement);
const save = element("save", HTMLAnchorElement);
const report = element("report", HTMLElement);
const columns = ["column", "id", "label"].map((id) => element(id, HTMLInputElement));

const helper = new Helper(hear);
let latest: File | undefined;

function hear(news: News): void {
  if (news.kind === "progress") {
    progress.value = news.share;
    // A screen reader would repeat each change.
    if (status.textContent !== news.text) say(status, news.text);
  } else if (news.kind === "error") {
    say(status, news.text, false);
  } else if (news.kind === "report") {
    // The library has escaped the file's text, and this page has the same styles.
    const whole = new DOMParser().parseFromString(news.html, "text/html");
    report.replaceChildren(...(whole.querySelector(".ninefold")?.childNodes ?? []));
    URL.revokeObjectURL(save.href);
    save.href = URL.createObjectURL(new Blob([news.html], { type: "text/html" }));
    save.hidden = false;
    say(status, "The audit is done.");
  } else if (news.kind === "end") {
    end();
  }
}

function begin(file: File | undefined): void {
  if (!file) return;
  latest = file;
  report.replaceChildren();
  [save.hidden, working.hidden, progress.value] = [true, false, 0];
  say(status, `Reading ${file.name}…`);
  working.scrollIntoView({ block: "nearest" });
  const named = columns.map(({ id, value }) => [id, value.trim() || undefined]);
  helper.start({ kind: "audit", file, columns: Object.fromEntries(named) });
}

function end(): void {
  helper.stop();
  if (working.contains(document.activeElement)) status.focus();
  // So that the same file can be chosen again.
  [working.hidden, chooser.value] = [true, ""];
}

export function attendToFiles(): void {
  chooser.onchange = () => begin(chooser.files?.[0]);
  for (const column of columns) column.onchange = () => begin(latest);
  element("cancel", HTMLElement).onclick = () => {
    end();
    say(status, "The audit was cancelled.");
  };
  window.ondragleave = () => drop.classList.remove("ready");
  window.ondragover = window.ondrop = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    drop.classList.toggle("ready", event.type === "dragover");
    if (event.type === "drop") begin(event.dataTransfer.files[0]);
  };
}

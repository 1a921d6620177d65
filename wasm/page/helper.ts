import type { Job, News } from "./messages.js";

/** The script of `worker.ts`, which the build puts here. */
declare const WORKER: string;

const script = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));

/** A worker with one job at a time. A new job takes the place of one that has not ended. */
export class Helper {
  private worker?: Worker;
  private isBusy = false;

  constructor(private readonly hear: (news: News) => void) {}

  start(job: Job): void {
    if (this.isBusy) this.stop();
    const worker = (this.worker ??= new Worker(script));
    worker.onmessage = ({ data: news }: MessageEvent<News>) => {
      this.isBusy = news.kind !== "end";
      this.hear(news);
    };
    worker.onerror = () => {
      this.stop();
      this.hear({ kind: "error", text: "This browser could not run ninefold." });
      this.hear({ kind: "end" });
    };
    this.isBusy = true;
    worker.postMessage(job);
  }

  /** Also frees the worker's memory. */
  stop(): void {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    [this.worker, this.isBusy] = [undefined, false];
  }
}

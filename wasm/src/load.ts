import { inflateSync } from "fflate/browser";

/**
 * Gives a function that wraps those of a module, so that the first call of any loads it.
 *
 * The module is packed into the script. So there is no file for a bundler to lose, and nothing to await.
 */
export function loader(packed: string, init: (options: { module: Uint8Array }) => unknown) {
  let isLoaded = false;
  return <Typed>(call: (first: unknown, second: unknown, third: unknown) => unknown): Typed =>
    ((first: unknown, second: unknown, third: unknown): unknown => {
      if (!isLoaded) {
        init({ module: inflateSync(decode(packed)) });
        isLoaded = true;
      }
      return call(first, second, third);
    }) as Typed;
}

function decode(base64: string): Uint8Array {
  const text = atob(base64);
  return new Uint8Array(text.length).map((_, at) => text.charCodeAt(at));
}

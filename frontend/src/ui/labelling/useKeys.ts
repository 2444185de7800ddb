import { useEffectEvent, useLayoutEffect } from "react";

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio]), dialog";

/** Keys pressed outside fields and dialogs. `handle` gives false for a key that is not its own. */
export function useKeys(handle: (key: string) => unknown) {
  const listen = useEffectEvent((event: KeyboardEvent) => {
    const within = (selector: string) => (event.target as Element).closest(selector);
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
    if (within(TYPING) || (event.key === "Enter" && within("button, a, summary"))) return;
    if (event.key.startsWith("Arrow") && within("[type=radio]")) return;
    // A held key would answer pair after pair unseen.
    if (event.repeat && event.key !== "Tab" && !event.key.startsWith("Arrow")) return;
    // Shift decides the case, so that Caps Lock does not choose another label.
    const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    if (handle(event.key.length === 1 ? letter : event.key) !== false) event.preventDefault();
  });
  // Keys work from the first frame that shows them.
  useLayoutEffect(() => {
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

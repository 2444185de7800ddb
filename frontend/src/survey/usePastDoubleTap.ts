import { useEffect, useState } from "react";

/** Nobody reads a pair this fast: it is the second half of a double tap. */
const DOUBLE_TAP = 400;

/** False for a moment after mounting. */
export function usePastDoubleTap() {
  const [past, setPast] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setPast(true), DOUBLE_TAP);
    return () => clearTimeout(timer);
  }, []);
  return past;
}

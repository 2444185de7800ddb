import { useEffect, useState } from "react";

/** A value once it has stopped changing, so that typing sends one request and not ten. */
export function useSettled<Value>(value: Value, milliseconds = 250) {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), milliseconds);
    return () => clearTimeout(timer);
  }, [value, milliseconds]);
  return settled;
}

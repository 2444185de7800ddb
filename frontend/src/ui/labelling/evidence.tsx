/** Marked words. Offsets count code points, as Python does, and not UTF-16 units. */
import type { ReactNode } from "react";

export type Side = "text" | "hypothesis";
export interface Span {
  side: Side;
  start: number;
  end: number;
}

export const wordsOf = (pair: Record<Side, string>, { side, start, end }: Span) =>
  [...pair[side]].slice(start, end).join("");

export function marked(pair: Record<Side, string>, side: Side, all: readonly Span[]): ReactNode {
  const spans = all.filter((span) => span.side === side);
  if (!spans.length) return pair[side];
  const edges = spans.flatMap(({ start, end }) => [start, end]);
  const cuts = [...new Set([0, ...edges, Infinity])].sort((a, b) => a - b);
  return cuts.slice(0, -1).map((start, index) => {
    const words = wordsOf(pair, { side, start, end: cuts[index + 1] ?? Infinity });
    const inside = spans.some((span) => span.start <= start && start < span.end);
    return inside ? <mark key={start}>{words}</mark> : words;
  });
}

/** What is selected within one side of a PairText, without the spaces around it. */
export function selectedSpan(): Span | undefined {
  const selection = getSelection();
  if (!selection?.rangeCount || selection.isCollapsed) return;
  const range = selection.getRangeAt(0).cloneRange();
  const holder = range.startContainer.parentElement?.closest<HTMLElement>("[data-side]");
  if (!holder) return;
  if (!holder.contains(range.endContainer)) range.setEnd(holder, holder.childNodes.length);
  const words = range.toString();
  range.setStart(holder, 0);
  const end = [...range.toString().trimEnd()].length;
  const start = end - [...words.trim()].length;
  return start < end ? { side: holder.dataset.side as Side, start, end } : undefined;
}

import { render } from "@testing-library/react";
import { expect, test } from "vitest";
import { PairText } from "@/ui/PairText";
import { marked, selectedSpan, wordsOf } from "./evidence";

const pair = { text: "😀 臺灣 𠮷 rains", hypothesis: "It rains." };

test("a selection is counted in code points, without its spaces", () => {
  const { container } = render(<PairText {...pair} />);
  const node = container.querySelector("dd").firstChild;
  getSelection().setBaseAndExtent(node, 2, node, 9);
  const span = selectedSpan();
  expect(span).toEqual({ side: "text", start: 2, end: 6 });
  expect(wordsOf(pair, span)).toBe("臺灣 𠮷");
});

test("overlapping marks show the text once", () => {
  const spans = [
    { side: "text", start: 0, end: 4 },
    { side: "text", start: 2, end: 6 },
  ];
  const { container } = render(<p>{marked(pair, "text", spans)}</p>);
  expect(container.textContent).toBe(pair.text);
  const marks = [...container.querySelectorAll("mark")].map((mark) => mark.textContent);
  expect(marks.join("")).toBe("😀 臺灣 𠮷");
});

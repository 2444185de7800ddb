import { expect, test } from "vitest";
import { translateScheme } from "./schemes";

const wording = new Map(
  Object.entries({ Topic: "Onderwerp", About: "Over", Work: "Werk", "A job.": "Een baan." }),
);
const topic = (definition) => ({
  key: "topic",
  name: "Topic",
  description: "About",
  labels: [{ key: "work", name: "Work", definition }],
});

test("a question is translated whole or not at all, and keeps its keys", () => {
  const { questions } = translateScheme({ questions: [topic("A job."), topic("Toil.")] }, wording);
  expect(questions).toEqual([
    {
      key: "topic",
      name: "Onderwerp",
      description: "Over",
      labels: [{ key: "work", name: "Werk", definition: "(Work) Een baan." }],
    },
    topic("Toil."),
  ]);
});

/** The built-in schemes in the reader's language. A language file lists them by English text. */
import type { Question, Scheme } from "@/ui/labelling/answers";

export function translateScheme(scheme: Scheme, wording: ReadonlyMap<string, string>): Scheme {
  return { ...scheme, questions: scheme.questions.map((each) => translateQuestion(each, wording)) };
}

function translateQuestion(question: Question, wording: ReadonlyMap<string, string>): Question {
  const { name, description, labels } = question;
  const texts = [name, description, ...labels.flatMap((label) => [label.name, label.definition])];
  // A question that a researcher wrote or changed stays whole in their own words.
  if (!texts.every((text) => wording.has(text))) return question;
  const local = (text: string) => wording.get(text) ?? text;
  return {
    ...question,
    name: local(name),
    description: local(description),
    labels: labels.map((label) => ({
      ...label,
      name: local(label.name),
      // Guidelines, papers and reports use the English name.
      definition: `(${label.name}) ${local(label.definition)}`,
    })),
  };
}

import { expect, test } from "vitest";
import { closestLanguage, LANGUAGES, textsOf } from "./translations";

/** Each text's key, with the names that it fills in. */
function shape(tree, path = "") {
  if (typeof tree === "string") return [`${path} ${(tree.match(/{{\w+}}/g) ?? []).sort()}`];
  return Object.entries(tree).flatMap(([name, part]) => shape(part, `${path}.${name}`));
}

test.each(LANGUAGES.slice(1))("%s has every English text", async (code) => {
  expect(shape({ ...(await textsOf(code)), schemes: {} }).sort()).toEqual(
    shape(await textsOf("en")).sort(),
  );
});

test("a browser's wishes find a language by its script", () => {
  const found = [["zh-TW"], ["fr", "nl-BE"], ["zh-CN"], ["no such tag"]].map(closestLanguage);
  expect(found).toEqual(["zh-Hant", "nl", "en", "en"]);
});
